package __xgame;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/**
 * Answers boards for a Java class. trial/class.rs describes what it reads and writes. Arguments:
 * the folder of class files, the class, the file that was compiled, and that file's path in the
 * submission. It has no lambdas, which would slow every start.
 */
public final class Driver implements Runnable {
    private static final int FRAMES_SHOWN = 12;
    private static final int RESERVE_BYTES = 1 << 18;
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    private final String folder;
    private final String className;
    private final String compiledName;
    private final String sourceName;
    private final boolean resets = !System.getenv("XGAME_ISOLATION").equals("Shared");
    private final FileOutputStream answers = new FileOutputStream("/dev/fd/4");
    private final Properties properties = System.getProperties();
    private final Locale locale = Locale.getDefault();
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private Constructor<?> constructor;
    private Method firstMove;
    /** Freed after a failure, so that even a full heap has room for the report. */
    private byte[] reserve = new byte[RESERVE_BYTES];

    private Driver(String[] arguments) throws IOException {
        folder = arguments[0];
        className = arguments[1];
        compiledName = arguments[2];
        sourceName = arguments[3];
    }

    public static void main(String[] arguments) throws IOException {
        long stack = Long.parseLong(System.getenv("XGAME_THREAD_STACK"));
        new Thread(null, new Driver(arguments), "solution", stack).start();
    }

    @Override
    public void run() {
        try (BufferedReader boards = new BufferedReader(new FileReader("/dev/fd/3"))) {
            say("ready");
            for (String board; (board = boards.readLine()) != null;) answer(board);
        } catch (IOException error) {
            error.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    private void answer(String board) {
        try {
            if (firstMove == null || resets) {
                resetSettings();
                load();
            }
            Object solution = constructor.newInstance();
            say(board.isEmpty() ? "!loaded" : firstMove.invoke(solution, board).toString());
        } catch (CannotCall error) {
            say("!cannot-call " + error.getMessage());
        } catch (Throwable wrapped) {
            reserve = null;
            report(wrapped);
        }
    }

    /** Undoes what a solution can do to the machine as a whole, which a new loader does not. */
    private void resetSettings() {
        System.setProperties((Properties)properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(out);
        System.setErr(err);
        Thread.interrupted();
    }

    /** A new loader gives the classes new static fields. */
    private void load() throws CannotCall {
        try {
            Class<?> solution = new Loader().loadClass(className);
            constructor = solution.getDeclaredConstructor();
            firstMove = findFirstMove(solution);
        } catch (ClassNotFoundException error) {
            throw new CannotCall("no class TheXGame at the top level");
        } catch (NoSuchMethodException error) {
            throw new CannotCall("TheXGame has no constructor without arguments");
        }
        constructor.setAccessible(true);
        firstMove.setAccessible(true);
    }

    private static Method findFirstMove(Class<?> solution) throws CannotCall {
        try {
            Method method = solution.getMethod("firstMove", String.class);
            if (method.getReturnType() == int.class) return method;
            throw new CannotCall("firstMove returns " + method.getReturnType().getSimpleName() +
                                 ", not int");
        } catch (NoSuchMethodException error) {
            for (Method method : solution.getDeclaredMethods()) {
                if (!method.getName().equals("firstMove")) continue;
                if (Modifier.isPublic(method.getModifiers())) {
                    throw new CannotCall("firstMove does not take just a String");
                }
                throw new CannotCall("firstMove is not public");
            }
            throw new CannotCall("TheXGame has no method firstMove");
        }
    }

    private void report(Throwable error) {
        while (error.getCause() != null && (error instanceof ReflectiveOperationException ||
                                            error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        System.err.println(error);
        int shown = 0;
        String place = "";
        for (StackTraceElement frame : error.getStackTrace()) {
            if (CLASS_FILES.containsKey(frame.getClassName()) && shown++ < FRAMES_SHOWN) {
                String file = frame.getFileName();
                if (compiledName.equals(file)) file = sourceName;
                if (shown == 1 && file != null) {
                    place = " at " + new File(file).getName() + ":" + frame.getLineNumber();
                }
                System.err.printf("    at %s.%s(%s:%d)%n", frame.getClassName(),
                                  frame.getMethodName(), file, frame.getLineNumber());
            }
        }
        String kind = error.getClass().getName();
        if (error instanceof OutOfMemoryError || error instanceof StackOverflowError) {
            say("!memory " + kind);
            return;
        }
        String message = error.getMessage() == null ? "" : ": " + error.getMessage();
        say("!threw " + kind + place + message.split("\n", 2)[0]);
        reserve = new byte[RESERVE_BYTES];
    }

    private void say(String line) {
        try {
            answers.write(line.replace('\n', ' ').concat("\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException judgeIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static final class CannotCall extends Exception {
        private static final long serialVersionUID = 1;

        CannotCall(String why) { super(why); }
    }

    private final class Loader extends ClassLoader {
        Loader() { super(ClassLoader.getSystemClassLoader().getParent()); }

        /** The data files that the code names are in the working folder. */
        @Override
        public InputStream getResourceAsStream(String name) {
            try {
                return Files.newInputStream(Paths.get(name).getFileName());
            } catch (IOException absent) {
                return super.getResourceAsStream(name);
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = CLASS_FILES.get(name);
            if (code == null) {
                try {
                    String file = name.replace('.', '/').concat(".class");
                    code = Files.readAllBytes(Paths.get(folder, file));
                } catch (IOException error) {
                    throw new ClassNotFoundException(name, error);
                }
                CLASS_FILES.put(name, code);
            }
            return defineClass(name, code, 0, code.length);
        }
    }
}
