// Compiles the given sources into main.jar, whatever their classes and packages are named, and finds the class to
// start.
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

public final class Build {
    private static final class Source extends SimpleJavaFileObject {
        private final Path path;

        Source(Path path) {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
        }

        @Override
        public String getName() {
            return path.normalize().toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) throws IOException {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        }

        // javac asks this to see whether a public class is in a file of its name.
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.contains("-") || super.isNameCompatible(name, kind);
        }
    }

    public static void main(String[] names) throws IOException {
        Path classes = Files.createTempDirectory("classes");
        List<JavaFileObject> sources = new ArrayList<>();
        for (String name : names) sources.add(new Source(Path.of(name)));
        List<String> options = List.of("-proc:none", "-d", classes.toString(), "-cp", classes.toString());
        if (!ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, sources).call()) {
            System.exit(1);
        }
        List<String> entries = new ArrayList<>();
        try (Stream<Path> walk = Files.walk(classes)) {
            walk.filter(Files::isRegularFile)
                .sorted()
                .forEach(file -> entries.add(classes.relativize(file).toString()));
        }
        writeJar(classes, entries, mainClass(classes, entries));
    }

    // Among several, the one named Main starts, else the public one, else one that is not nested.
    private static String mainClass(Path classes, List<String> entries) throws IOException {
        List<Class<?>> found = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
            for (String entry : entries) {
                try {
                    Class<?> type = Class.forName(entry.replaceAll("\\.class$", "").replace('/', '.'), false, loader);
                    if (hasMain(type)) found.add(type);
                } catch (ClassNotFoundException | LinkageError | SecurityException unloadable) {
                    continue;
                }
            }
            found.sort(Comparator.comparingInt(Build::rank));
        }
        if (found.isEmpty()) fail("no class has a method public static void main(String[])");
        if (found.size() > 1 && rank(found.get(0)) == rank(found.get(1))) {
            fail("both " + found.get(0).getName() + " and " + found.get(1).getName()
                + " have a main method; name the class to start Main");
        }
        return found.get(0).getName();
    }

    private static boolean hasMain(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals("main")) continue;
            int modifiers = method.getModifiers();
            boolean takesArguments = List.of(method.getParameterTypes()).equals(List.of(String[].class));
            if (takesArguments && Modifier.isStatic(modifiers) && Modifier.isPublic(modifiers)) return true;
            // Java 25 starts instance methods and those without parameters too.
            if (Runtime.version().feature() >= 25 && (takesArguments || method.getParameterCount() == 0)) return true;
        }
        return false;
    }

    private static int rank(Class<?> type) {
        if (type.getEnclosingClass() != null) return 3;
        if (type.getSimpleName().equals("Main")) return 0;
        return Modifier.isPublic(type.getModifiers()) ? 1 : 2;
    }

    private static void writeJar(Path classes, List<String> entries, String mainClass) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(Path.of("main.jar")), manifest)) {
            for (String entry : entries) {
                jar.putNextEntry(new JarEntry(entry));
                Files.copy(classes.resolve(entry), jar);
            }
        }
    }

    private static void fail(String message) {
        System.err.println("error: " + message);
        System.exit(1);
    }
}
