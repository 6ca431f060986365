package dev.gmp.launcher;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent's classes from memory, and never sees the application's.
 *
 * <p>The JVM calls {@link #loadClass} on whichever thread first names a class, a JDK class included. That may be a
 * carrier, which must not wait for a virtual thread, so the method takes no lock.
 */
final class HiddenClassLoader extends ClassLoader implements Function<String, ClassLoader> {
    private static final String CLASS_SUFFIX = ".classdata";

    static {
        // Otherwise the JVM itself locks the loader.
        registerAsParallelCapable();
    }

    /** Never changed after construction. */
    private final Map<String, byte[]> files;

    HiddenClassLoader(Map<String, byte[]> files) {
        super("gmp", getPlatformClassLoader());
        this.files = files;
    }

    Set<String> packageNames() {
        Set<String> names = new HashSet<>();
        for (String file : files.keySet()) {
            if (file.endsWith(CLASS_SUFFIX)) {
                names.add(file.substring(0, file.lastIndexOf('/')).replace('/', '.'));
            }
        }
        return names;
    }

    /** Tells the module layer which loader a module has. */
    @Override
    public ClassLoader apply(String moduleName) {
        return this;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> own = findClass(null, name);
        if (own != null) {
            return own;
        }
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException notInBootLoader) {
            // The platform loader does lock, but only the commands and JMX need its modules.
            return getParent().loadClass(name);
        }
    }

    @Override
    protected @Nullable Class<?> findClass(@Nullable String moduleName, String name) {
        byte[] bytes = files.get(name.replace('.', '/').concat(CLASS_SUFFIX));
        if (bytes == null) {
            return null;
        }
        Class<?> loaded = findLoadedClass(name);
        try {
            // With no code source, coverage agents leave the class alone.
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        } catch (LinkageError e) {
            Class<?> definedMeanwhile = findLoadedClass(name);
            if (definedMeanwhile == null) {
                throw e;
            }
            return definedMeanwhile;
        }
    }

    @Override
    protected @Nullable URL findResource(String moduleName, String name) {
        return findResource(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        byte[] content = content(name);
        try {
            return content == null ? null : URL.of(new URI("gmp", null, "/" + name, null), new InMemory(content));
        } catch (MalformedURLException | URISyntaxException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        byte[] content = content(name);
        return content == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(content);
    }

    private byte @Nullable [] content(String name) {
        return files.get(name.endsWith(".class") ? name + "data" : name);
    }

    private static final class InMemory extends URLStreamHandler {
        private final byte[] content;

        InMemory(byte[] content) {
            this.content = content;
        }

        @Override
        protected URLConnection openConnection(URL location) {
            return new URLConnection(location) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    return new ByteArrayInputStream(content);
                }
            };
        }
    }
}
