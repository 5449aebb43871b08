package dev.mincompute.server.cli;

import com.google.common.base.Stopwatch;
import com.google.common.base.Suppliers;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Keeps a JVM that was started without options, as by plain {@code java -jar}, near the memory that it needs. By itself
 * it widens its heap for short-lived objects, and gives none of it back while requests keep coming.
 */
final class HeapTrimmer implements Runnable {
    static final Duration INTERVAL = Duration.ofSeconds(2);

    /** With the JVM's own 70%, the heap would grow more than three times as much as what is live in it. */
    private static final String MOST_FREE_PERCENT = "60";

    /** Collections take at most one part in so many of the time, however much is live. */
    private static final int REST_PER_PAUSE = 50;

    private static final Pattern MEMORY_OPTION = Pattern.compile("-Xm[sn].*|-XX:.*(GC|Heap).*");

    private final Supplier<Boolean> tuned =
            Suppliers.memoize(() -> ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .anyMatch(MEMORY_OPTION.asMatchPredicate()));
    private final Stopwatch sinceTrim = Stopwatch.createStarted();
    private Duration rest = Duration.ZERO;
    private long trimmedBytes;

    @Override
    public void run() {
        if (!tuned.get()) {
            trimJavaHeap();
            trimNativeHeap();
        }
    }

    private void trimJavaHeap() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() <= trimmedBytes || sinceTrim.elapsed().compareTo(rest) < 0) {
            return;
        }
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .setVMOption("MaxHeapFreeRatio", MOST_FREE_PERCENT);
        sinceTrim.reset().start();
        System.gc();
        rest = sinceTrim.elapsed().multipliedBy(REST_PER_PAUSE);
        trimmedBytes = runtime.totalMemory();
    }

    /** The C library keeps what DuckDB and the compilers free until it is told to give it back. */
    private static void trimNativeHeap() {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
        } catch (JMException unknownCommand) {
            // Only Java 17.0.9 and later on Linux has it.
        }
    }
}
