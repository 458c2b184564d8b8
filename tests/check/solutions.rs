//! Right solutions in each language, with room to add a quirk.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

impl Language {
    /// Those of `solutions` that are in this language. There must be some.
    pub fn among(self, solutions: impl IntoIterator<Item = Solution>) -> Vec<Solution> {
        let chosen: Vec<_> = solutions.into_iter().filter(|it| it.language == self).collect();
        assert!(!chosen.is_empty());
        chosen
    }
}

/// Makes the tests `test::cpp`, `test::java` and so on from a function `test` of a [`Language`].
/// scripts/platforms picks the tests for a version of Java or Python by the tool that they need.
macro_rules! per_language {
    ($test:ident: $($language:ident),+) => {
        mod $test {
            $($crate::solutions::per_language!($language of $test);)+
        }
    };
    (cpp of $test:ident) => {
        #[test]
        #[ignore = "needs a C++ compiler"]
        fn cpp() {
            super::$test($crate::solutions::Language::Cpp);
        }
    };
    (java of $test:ident) => {
        #[test]
        #[ignore = "needs Java"]
        fn java() {
            super::$test($crate::solutions::Language::Java);
        }
    };
    (python of $test:ident) => {
        #[test]
        #[ignore = "needs Python"]
        fn python() {
            super::$test($crate::solutions::Language::Python);
        }
    };
}
pub(crate) use per_language;

#[derive(Clone)]
pub struct Solution {
    pub language: Language,
    pub before: String,
    pub members: String,
    /// Runs last in `firstMove`, with `board` and the right answer `best` at hand.
    pub quirk: String,
    pub after: String,
}

const CPP: &str = "#include <bits/stdc++.h>
using namespace std;
BEFORE
class TheXGame {
  public:
    int firstMove(string board) {
        vector<int> runs(1);
        for (char box : board) box == '-' ? void(runs.back()++) : runs.push_back(0);
        int sum = 0, empty = 0, best = -1;
        for (int run : runs) sum ^= run, empty += run;
        for (int run : runs) for (int left = 0; left < run; left++) {
            int length = run - left - (left ^ run ^ sum);
            if (0 < length && length < empty && (best < 0 || length < best)) best = length;
        }
        QUIRK
        return best;
    }
    MEMBERS
};
AFTER";

const JAVA: &str = "BEFORE
public class TheXGame {
    public int firstMove(String board) throws Exception {
        int sum = 0, empty = 0, best = -1;
        for (String run : board.split(\"X\")) { sum ^= run.length(); empty += run.length(); }
        for (String run : board.split(\"X\")) for (int left = 0; left < run.length(); left++) {
            int length = run.length() - left - (left ^ run.length() ^ sum);
            if (0 < length && length < empty && (best < 0 || length < best)) best = length;
        }
        QUIRK
        return best;
    }
    MEMBERS
}
AFTER";

const PYTHON: &str = "import os, sys
BEFORE
class TheXGame:
    def firstMove(self, board):
        runs, total = [len(run) for run in board.split('X')], 0
        for run in runs:
            total ^= run
        lengths = [run - left - (left ^ run ^ total) for run in runs for left in range(run)]
        empty = sum(runs)
        best = min((length for length in lengths if 0 < length < empty), default=-1)
        QUIRK
        return best
    MEMBERS
AFTER";

pub fn cpp(quirk: &str) -> Solution {
    Solution::new(Language::Cpp, quirk)
}

pub fn java(quirk: &str) -> Solution {
    Solution::new(Language::Java, quirk)
}

pub fn python(quirk: &str) -> Solution {
    Solution::new(Language::Python, quirk)
}

pub fn right_ones() -> [Solution; 3] {
    [cpp(""), java(""), python("")]
}

impl Solution {
    fn new(language: Language, quirk: &str) -> Self {
        let [before, members, after] = Default::default();
        Self { language, before, members, quirk: quirk.into(), after }
    }

    pub fn before(self, text: &str) -> Self {
        Self { before: text.into(), ..self }
    }

    pub fn members(self, text: &str) -> Self {
        Self { members: text.into(), ..self }
    }

    pub fn after(self, text: &str) -> Self {
        Self { after: text.into(), ..self }
    }

    pub fn file(&self) -> &'static str {
        ["mine.cpp", "mine.java", "mine.py"][self.language as usize]
    }

    /// Starts a comment.
    pub fn comment(&self) -> &'static str {
        if self.language == Language::Python { "#" } else { "//" }
    }

    pub fn text(&self) -> String {
        [CPP, JAVA, PYTHON][self.language as usize]
            .replace("BEFORE", &self.before)
            .replace("QUIRK", &self.quirk.replace('\n', "\n        "))
            .replace("MEMBERS", &self.members.replace('\n', "\n    "))
            .replace("AFTER", &self.after)
    }
}
