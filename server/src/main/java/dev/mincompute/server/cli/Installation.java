package dev.mincompute.server.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.lang3.SystemUtils;

/**
 * A folder from which the server starts fast: DuckDB's library is unpacked once instead of at each start, and the
 * classes come from the JVM's class cache. The argument file is written last, so a folder that has one is whole.
 */
final class Installation {
    private static final String DUCKDB_LIBRARIES = "libduckdb_java.so_";

    /** An image or a cache may reset times, and the JVM ignores a class cache whose jar has a new one. */
    private static final FileTime JAR_TIME = FileTime.fromMillis(0);

    /** The JVM reads an argument file as it reads paths: on a Chinese Windows, as GBK. */
    private static final Charset PATH_ENCODING = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

    private static final List<String> JVM_OPTIONS = List.of(
            // Most of a suite's statements run while the JVM is young. Code that gathers profiles for the optimising
            // compiler is half as fast, so there is none, and the interpreter is left early.
            "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m -XX:Tier3BackEdgeThreshold=5000",
            "-XX:Tier0InvokeNotifyFreqLog=3 -XX:Tier3MinInvocationThreshold=8",
            "-XX:Tier3InvocationThreshold=15 -XX:Tier3CompileThreshold=150",
            // A long queue would raise those thresholds and drop what waits in it, for a hundred statements more.
            // With no feedback at all, the queue would delay the first result by a third.
            "-XX:Tier3LoadFeedback=20 -XX:TieredCompileTaskTimeout=10000",
            // Rows live outside the heap, so the simplest collector is the fastest. The JVM would refuse to start if
            // JAVA_TOOL_OPTIONS chose another.
            "-XX:+UseSerialGC -XX:-UseG1GC -XX:-UseParallelGC -XX:-UseZGC -XX:-UseShenandoahGC",
            // More room would speed up loads, but its pages stay resident once a long run has used them.
            "-Xms64m -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40",
            // From Java 24 on, Arrow's use of sun.misc.Unsafe would print a warning.
            "-Dsun.misc.unsafe.memory.access=allow",
            // Another JVM runs without the cache, and must not say so on standard output.
            "-Xlog:cds*=off");

    private final Path folder;
    private final Path jar;
    private final Path classCache;
    private final Path arguments;

    Installation(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
        this.jar = this.folder.resolve("server.jar");
        this.classCache = this.folder.resolve("classes.jsa");
        this.arguments = this.folder.resolve("java.args");
    }

    /** Several processes may ask at once: one writes, and the others find that it is done. */
    void write(Path packagedJar) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        try (FileChannel lockFile = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
                FileLock lock = lockFile.lock()) {
            String origin = "# From a jar of " + Files.size(packagedJar) + " bytes, "
                    + Files.getLastModifiedTime(packagedJar) + ", on Java " + Runtime.version() + ", for "
                    + folder.toUri().toASCIIString();
            if (Files.exists(arguments)
                    && Files.readAllLines(arguments, ISO_8859_1).contains(origin)) {
                return;
            }
            Files.deleteIfExists(arguments);
            unpack(packagedJar);
            cacheClasses();
            List<String> lines = new ArrayList<>(List.of(origin));
            lines.addAll(JVM_OPTIONS);
            if (SystemUtils.IS_OS_LINUX) {
                // The C library keeps what DuckDB frees until it is told to give it back, which Java 17.0.9 learnt.
                lines.add("-XX:+IgnoreUnrecognizedVMOptions -XX:TrimNativeHeapInterval=2000");
            }
            lines.addAll(List.of(quoted("-XX:SharedArchiveFile=" + classCache), "-jar", quoted(jar.toString())));
            Files.move(Files.write(folder.resolve("java.args.part"), lines, PATH_ENCODING), arguments, ATOMIC_MOVE);
        }
    }

    /** The driver prefers a library inside its jar, and else takes the one beside it. */
    private void unpack(Path packagedJar) throws IOException {
        // A server that is still running keeps the files that it has open, so they are replaced and not overwritten.
        Files.deleteIfExists(jar);
        try (ZipFile packaged = ZipFile.builder().setPath(packagedJar).get();
                ZipArchiveOutputStream thin = new ZipArchiveOutputStream(jar)) {
            packaged.copyRawEntries(thin, entry -> !entry.getName().startsWith(DUCKDB_LIBRARIES));
            ZipArchiveEntry library = packaged.getEntry(duckDbLibrary());
            if (library == null) {
                throw new IOException(packagedJar + " does not hold " + duckDbLibrary());
            }
            Files.copy(
                    packaged.getInputStream(library),
                    folder.resolve(library.getName()),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        Files.setLastModifiedTime(jar, JAR_TIME);
    }

    private static String duckDbLibrary() {
        String system = SystemUtils.IS_OS_WINDOWS ? "windows" : SystemUtils.IS_OS_MAC ? "macos" : "linux";
        return DUCKDB_LIBRARIES + system + (SystemUtils.OS_ARCH.equals("aarch64") ? "_arm64" : "_amd64");
    }

    private void cacheClasses() throws IOException, InterruptedException {
        Path classList = folder.resolve("classes.txt");
        java("-XX:DumpLoadedClassList=" + classList, "-XX:TieredStopAtLevel=1", "-jar", jar.toString(), "rehearse");
        java(
                "-Xshare:dump",
                "-XX:SharedClassListFile=" + classList,
                "-XX:SharedArchiveFile=" + classCache,
                "-cp",
                jar.toString());
        Files.delete(classList);
    }

    private static void java(String... options) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(Path.of(SystemUtils.JAVA_HOME, "bin", "java").toString()).redirectErrorStream(true);
        builder.command().addAll(List.of(options));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(output);
        }
    }

    private static String quoted(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
