package xgame;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;

/**
 * Answers boards from file 3 on file 4. Arguments: the class, the name of its source file, the
 * stack size, and "kept" unless each board is to meet new static fields. It has no lambdas, which
 * would slow every start.
 */
public final class Driver implements Runnable {
    private static final int FRAMES_SHOWN = 12;
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    private final String className;
    private final String sourceName;
    private final boolean resets;
    private final FileOutputStream answers = new FileOutputStream("/dev/fd/4");
    private Constructor<?> constructor;
    private Method firstMove;
    /** Given up on a failure, to leave room for reporting it. */
    private byte[] reserve = new byte[1 << 18];

    private Driver(String[] arguments) throws IOException {
        className = arguments[0];
        sourceName = arguments[1];
        resets = !arguments[3].equals("kept");
    }

    public static void main(String[] arguments) throws IOException {
        new Thread(null, new Driver(arguments), "solution", Long.parseLong(arguments[2])).start();
    }

    @Override
    public void run() {
        try (BufferedReader boards = new BufferedReader(new FileReader("/dev/fd/3"))) {
            say("ready");
            for (String board; (board = boards.readLine()) != null;) {
                if (firstMove == null || resets) load();
                Object answer = firstMove.invoke(constructor.newInstance(), board);
                say(answer instanceof Number ? answer.toString() : "\"" + answer + "\"");
            }
        } catch (ClassNotFoundException | NoSuchMethodException error) {
            say("!missing " + sourceName + " needs a class TheXGame with int firstMove(String "
                + "board), and a constructor that takes no arguments.");
        } catch (Throwable wrapped) {
            reserve = null;
            report(wrapped);
        }
        Runtime.getRuntime().halt(0);
    }

    /** A new loader gives the classes new static fields. */
    private void load() throws ReflectiveOperationException {
        Class<?> solution = new Loader().loadClass(className);
        constructor = solution.getDeclaredConstructor();
        constructor.setAccessible(true);
        try {
            firstMove = solution.getDeclaredMethod("firstMove", String.class);
        } catch (NoSuchMethodException notItsOwn) {
            firstMove = solution.getMethod("firstMove", String.class);
        }
        firstMove.setAccessible(true);
    }

    private void report(Throwable error) {
        while (error.getCause() != null && (error instanceof ReflectiveOperationException ||
                                            error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        System.err.println(error);
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (CLASS_FILES.containsKey(frame.getClassName()) && shown++ < FRAMES_SHOWN) {
                System.err.printf("    at %s.%s(%s:%d)%n", frame.getClassName(),
                                  frame.getMethodName(), sourceName, frame.getLineNumber());
            }
        }
        boolean isMemory = error instanceof OutOfMemoryError || error instanceof StackOverflowError;
        say((isMemory ? "!memory " : "!threw ") + error.getClass().getName());
    }

    private void say(String line) {
        try {
            answers.write(line.replace('\n', ' ').concat("\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException judgeIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() { super(ClassLoader.getSystemClassLoader().getParent()); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = CLASS_FILES.get(name);
            if (code == null) {
                try {
                    code = Files.readAllBytes(Paths.get(name.replace('.', '/').concat(".class")));
                } catch (IOException error) {
                    throw new ClassNotFoundException(name, error);
                }
                CLASS_FILES.put(name, code);
            }
            return defineClass(name, code, 0, code.length);
        }
    }
}
