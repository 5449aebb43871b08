package dev.mincompute.conformance.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.aliyun.odps.Instance;
import com.aliyun.odps.tunnel.TableTunnel;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.client.SqlClient;
import dev.mincompute.conformance.scenario.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Running out of disk or memory fails the job that needs more, and nothing else. */
class ExhaustionIT {
    private static final Path PRLIMIT = Path.of("/usr/bin/prlimit");
    private static final String FULL_DISK = "the disk that MinCompute writes to is full";

    /** A limit on the size of the server's files refuses writes as a full disk does, and needs no privilege. */
    @Test
    void aDiskThatTakesNoByteFailsOnlyWrites(@TempDir Path data) throws Exception {
        assumeTrue(Files.isExecutable(PRLIMIT));
        try (LocalServer server = Servers.start("--data", data)) {
            Workspace shop = shop(server);
            Instance earlier = shop.sql("SELECT s FROM notes");
            limitFiles(server, "0");

            assertThat(shop.refusal("INSERT INTO notes VALUES ('lost')")).contains(FULL_DISK);
            assertThat(shop.refusal("DROP TABLE notes")).contains(FULL_DISK);
            assertThatThrownBy(() -> upload(shop, 10).commit()).hasStackTraceContaining(FULL_DISK);
            // Long enough for the checkpoint that follows a failed write, which fails too.
            Stopwatch reading = Stopwatch.createStarted();
            try (Clients readers = new Clients()) {
                for (int reader = 0; reader < 4; reader++) {
                    Workspace own = Servers.project(server, "shop");
                    readers.start(() -> {
                        while (reading.elapsed().toMillis() < 1500) {
                            assertThat(Servers.lines(own, "SELECT s FROM notes"))
                                    .containsExactly("before");
                        }
                    });
                }
                readers.await();
            }
            assertThat(shop.rows(earlier)).containsExactly("before");

            limitFiles(server, "unlimited");
            shop.sql("INSERT INTO notes VALUES ('after')");
            server.kill();
        }
        checkAfterRestart(data);
    }

    /** {@code -Dreliability.disk} names a folder on a file system of about 64 MB. */
    @Test
    @EnabledIfSystemProperty(named = "reliability.disk", matches = ".+")
    void aWriteThatFillsTheDiskGivesItsSpaceBack() throws Exception {
        Path data = Files.createTempDirectory(Path.of(System.getProperty("reliability.disk")), "data");
        try {
            try (LocalServer server = Servers.start("--data", data)) {
                Workspace shop = shop(server);
                assertThat(shop.refusal("INSERT INTO notes " + hashes(4000))).contains(FULL_DISK);
                awaitRoom(server);
                assertThatThrownBy(() -> upload(shop, 4_000_000).commit()).hasStackTraceContaining(FULL_DISK);
                awaitRoom(server);
                shop.sql("INSERT INTO notes VALUES ('after')");
                server.kill();
            }
            checkAfterRestart(data);
        } finally {
            MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    @Test
    void aQueryTooBigForMemorySpillsOrFailsAlone() throws Exception {
        try (LocalServer server = LocalServer.start(Servers.command("-Xmx192m"), "--memory", "100");
                Clients bystanders = new Clients()) {
            Workspace shop = shop(server);
            AtomicBoolean done = new AtomicBoolean();
            Workspace other = Servers.project(server, "other");
            Model model = new PartitionedModel("beside", Servers.SEED);
            model.create(other);
            bystanders.start(() -> {
                while (!done.get()) {
                    model.step(other);
                    model.check(other);
                }
            });
            String wide = "SELECT concat(s, repeat('x', 200)) AS s FROM (" + hashes(700) + ") h";

            assertThat(Servers.lines(
                            shop, "SELECT count(*), max(length(s)) FROM (SELECT DISTINCT s FROM (" + wide + ") w) d"))
                    .containsExactly("700000,232");
            assertThat(shop.refusal("SELECT size(collect_list(s)) FROM (" + wide + ") w"))
                    .contains("the job needs more memory than MinCompute has");

            done.set(true);
            bystanders.await();
            assertThat(Servers.lines(shop, "SELECT s FROM notes")).containsExactly("before");
        }
    }

    /** A large insert holds its rows twice for a while, and each copy is larger than the memory. */
    @Test
    void anInsertTooBigForMemorySpills() throws Exception {
        try (LocalServer server = Servers.start("--memory", "100")) {
            Workspace shop = shop(server);
            shop.createTable("hashes", "AS " + hashes(700));

            shop.sql("INSERT OVERWRITE TABLE notes SELECT concat(s, repeat('x', 200)) FROM hashes");

            assertThat(Servers.lines(shop, "SELECT count(DISTINCT substr(s, 1, 32)), min(length(s)) FROM notes"))
                    .containsExactly("700000,232");
        }
    }

    private static Workspace shop(LocalServer server) throws Exception {
        Workspace shop = Servers.project(server, "shop");
        shop.createTable("notes", "AS SELECT 'before' AS s");
        return shop;
    }

    private static String hashes(int thousands) {
        return "SELECT md5(concat(a, '/', b)) AS s FROM (SELECT explode(sequence(1, " + thousands + ")) AS a) x"
                + " LATERAL VIEW explode(sequence(1, 1000)) y AS b";
    }

    /** Of texts that do not compress, made as they are sent. */
    private static TableTunnel.UploadSession upload(Workspace shop, int rows) throws Exception {
        List<Object[]> texts = Lists.transform(Collections.nCopies(rows, new Random(Servers.SEED)), random ->
                new Object[] {new UUID(random.nextLong(), random.nextLong()).toString()});
        return Writes.stage(shop, "notes", "", false, texts);
    }

    /** Reads must work all along, and writes within a minute. */
    private static void awaitRoom(LocalServer server) throws Exception {
        SqlClient client = new SqlClient(server.target("shop"));
        Stopwatch waited = Stopwatch.createStarted();
        while (client.run("CREATE OR REPLACE TABLE large AS " + hashes(300) + ";", Map.of())
                .answer()
                .failed()) {
            assertThat(Servers.lines(Servers.project(server, "shop"), "SELECT s FROM notes"))
                    .containsExactly("before");
            assertThat(waited.elapsed()).isLessThan(Duration.ofMinutes(1));
            Thread.sleep(500);
        }
    }

    private static void checkAfterRestart(Path data) throws Exception {
        try (LocalServer server = Servers.start("--data", data)) {
            assertThat(Servers.lines(Servers.project(server, "shop"), "SELECT s FROM notes"))
                    .containsExactlyInAnyOrder("before", "after");
        }
    }

    private static void limitFiles(LocalServer server, String bytes) throws Exception {
        Process limit =
                new ProcessBuilder(PRLIMIT.toString(), "--pid=" + server.pid(), "--fsize=" + bytes + ":").start();
        assertThat(limit.waitFor()).isZero();
    }
}
