//! Right solutions in each language, with room to add a quirk.

use std::process::Command;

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
/// With `every_java` or `every_python`, the result could depend on the version, so
/// scripts/platforms runs the test on the others too. It goes by the reason in `#[ignore]`.
macro_rules! per_language {
    ($test:ident: $($language:ident),+) => {
        mod $test {
            $($crate::solutions::per_language!($language of $test);)+
        }
    };
    (cpp of $test:ident) => {
        $crate::solutions::per_language!($test, cpp, Cpp, "needs a C++ compiler");
    };
    (java of $test:ident) => {
        $crate::solutions::per_language!($test, java, Java, "needs Java");
    };
    (every_java of $test:ident) => {
        $crate::solutions::per_language!($test, java, Java, "needs Java, on every version");
    };
    (python of $test:ident) => {
        $crate::solutions::per_language!($test, python, Python, "needs Python");
    };
    (every_python of $test:ident) => {
        $crate::solutions::per_language!($test, python, Python, "needs Python, on every version");
    };
    ($test:ident, $name:ident, $language:ident, $reason:literal) => {
        #[test]
        #[ignore = $reason]
        fn $name() {
            super::$test($crate::solutions::Language::$language);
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

/// It has few headers, as `<bits/stdc++.h>` takes seconds to compile.
const CPP: &str = "#include <cassert>
#include <climits>
#include <csignal>
#include <string>
#include <unistd.h>
#include <vector>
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

/// Whether `python3` stops recursion through C code, such as `lru_cache`, at 500 calls or more.
pub fn python_caps_recursion() -> bool {
    let test = "import sys; sys.exit((3, 12) <= sys.version_info < (3, 14))";
    !Command::new("python3").args(["-c", test]).status().unwrap().success()
}

impl Solution {
    fn new(language: Language, quirk: &str) -> Self {
        let [before, members, after] = Default::default();
        Self { language, before, members, quirk: quirk.into(), after }
    }

    pub fn before(self, text: &str) -> Self {
        Self { before: text.into(), ..self }
    }

    /// For C++: includes these headers too, ahead of what [`Self::before`] gave.
    pub fn including(self, headers: &[&str]) -> Self {
        let lines: String = headers.iter().map(|name| format!("#include <{name}>\n")).collect();
        Self { before: lines + &self.before, ..self }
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
