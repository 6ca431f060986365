package dev.gmp.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URISyntaxException;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Turns the jar's hidden files into one closed module, and gives that module alone its access to the JDK. */
final class HiddenModule extends ModuleReference implements ModuleFinder {
    private static final String NAME = "dev.gmp.agent";
    private static final String AGENT_FILES = "META-INF/gmp/agent/";
    private static final String COMMAND_FILES = "META-INF/gmp/cli/";

    /** JMX reaches an MXBean's interface from a class loader of its own, so the export cannot be qualified. */
    private static final String MXBEAN_PACKAGE = "dev.gmp.agent.manage";

    private static final List<String> JDK_EXPORTS = List.of(
            "jdk.internal.access", "jdk.internal.misc", "jdk.internal.vm", "jdk.internal.vm.annotation", "sun.nio.ch");
    private static final List<String> JDK_OPENS =
            List.of("java.io", "java.lang", "java.util.concurrent", "jdk.internal.vm", "sun.nio.ch");

    private HiddenModule(ModuleDescriptor descriptor) {
        super(descriptor, null);
    }

    /** Called by {@link HiddenClasses}, through reflection. */
    static ClassLoader define(@Nullable Instrumentation instrumentation, boolean withCommands)
            throws IOException, URISyntaxException {
        var loader = new HiddenClassLoader(readFiles(withCommands));
        var descriptor = ModuleDescriptor.newModule(NAME)
                .packages(loader.packageNames())
                .exports(MXBEAN_PACKAGE)
                .build();
        ModuleLayer boot = ModuleLayer.boot();
        Configuration configuration =
                boot.configuration().resolve(new HiddenModule(descriptor), ModuleFinder.of(), Set.of(NAME));
        ModuleLayer.Controller controller = ModuleLayer.defineModules(configuration, List.of(boot), loader);
        Module module = controller.layer().findModule(NAME).orElseThrow();
        // Reading what is there, and requiring nothing, keeps JFR, JMX and the attach API optional.
        for (Module present : boot.modules()) {
            controller.addReads(module, present);
        }
        controller.addExports(module, NAME, HiddenModule.class.getModule());
        if (instrumentation != null) {
            instrumentation.redefineModule(
                    Object.class.getModule(),
                    Set.of(),
                    grant(JDK_EXPORTS, module),
                    grant(JDK_OPENS, module),
                    Set.of(),
                    Map.of());
        }
        return loader;
    }

    private static Map<String, Set<Module>> grant(List<String> packages, Module module) {
        Map<String, Set<Module>> grants = new HashMap<>();
        for (String name : packages) {
            grants.put(name, Set.of(module));
        }
        return grants;
    }

    /** Reads everything now: a jar has monitors, and may be replaced on disk while the JVM runs. */
    private static Map<String, byte[]> readFiles(boolean withCommands) throws IOException, URISyntaxException {
        var location = HiddenModule.class.getProtectionDomain().getCodeSource().getLocation();
        Map<String, byte[]> files = new HashMap<>(1024);
        try (var jar = new ZipFile(new File(location.toURI()))) {
            for (Enumeration<? extends ZipEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
                ZipEntry entry = entries.nextElement();
                String name = entry.getName();
                String prefix = withCommands && name.startsWith(COMMAND_FILES) ? COMMAND_FILES : AGENT_FILES;
                if (name.startsWith(prefix) && !entry.isDirectory()) {
                    try (InputStream in = jar.getInputStream(entry)) {
                        byte[] content = new byte[(int) entry.getSize()];
                        in.readNBytes(content, 0, content.length);
                        files.put(name.substring(prefix.length()), content);
                    }
                }
            }
        }
        return files;
    }

    @Override
    public Optional<ModuleReference> find(String name) {
        return name.equals(NAME) ? Optional.of(this) : Optional.empty();
    }

    @Override
    public Set<ModuleReference> findAll() {
        return Set.of(this);
    }

    @Override
    public ModuleReader open() throws IOException {
        throw new IOException("The contents of " + NAME + " are private");
    }
}
