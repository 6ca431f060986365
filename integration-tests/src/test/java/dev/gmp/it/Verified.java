package dev.gmp.it;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** The main class of a forked program: proves that the expected scheduler is in use, then runs the program. */
final class Verified {
    private Verified() {}

    /** Takes the carriers' expected prefix, the program's class, and the program's arguments. */
    public static void main(String[] arguments) throws Throwable {
        String carrier = Carriers.ofNewThread();
        if (!carrier.startsWith(arguments[0])) {
            throw new AssertionError("virtual threads run on " + carrier + ", not on " + arguments[0] + "N");
        }
        Method main = Class.forName(arguments[1]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(arguments, 2, arguments.length));
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
