package dev.mincompute.server.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.mincompute.server.load.LoadException;
import dev.mincompute.server.warehouse.Warehouse;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest {
    private static final Emulator EMULATOR = new Emulator(Warehouse.Options.inMemory());
    private static final String HEADER = "id,city,net_price,sold\n";

    private final TestProject project = new TestProject(EMULATOR, "p" + UUID.randomUUID());

    @BeforeEach
    void createTable() throws IOException {
        project.sql("CREATE TABLE sales (id BIGINT NOT NULL, city STRING, net_price DECIMAL(8,2), sold DATE)");
    }

    @AfterAll
    static void stop() {
        EMULATOR.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "1,杭州,1234.5,2026-03-14\n2,,,\n",
                "1,杭州,1234.5,2026-03-14\n2,\\N,NULL,\\N",
                "\uFEFFSold;Net Price; CITY ;ID\r\n14.03.2026;1.234,50;杭州;1\r\n;;;\r\n\r\n;;;2\r\n",
                "Sales by city\t\t\t\n\nid\tcity\tnet_price\tsold\t\n1\t杭州\t1,234.50\t2026/3/14\t\n2.0\t\t\t\t\n",
                HEADER + "\"1\",\"杭州\", 1.2345e3 ,\"March 14, 2026\"\n" + HEADER + "2,,,\n",
                "id, city, net_price, sold\n１, \"杭州\", 1234.5, 20260314\n2, , , \n",
                HEADER + "1,杭州,1234.5,2026年3月14日\r2,,,",
                HEADER + "1,杭州,1234.5,3/14/2026 12:00 AM\n2,,,"
            })
    void aFileAsPeopleSaveItLoadsLikeACleanOne(String file) throws IOException {
        project.load("sales", file);
        assertThat(project.sql("SELECT * FROM sales")).containsExactly("1|杭州|1234.5|2026-03-14", "2|NULL|NULL|NULL");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            2x,b,1,                 => line 4: column id: '2x' is not a valid BIGINT
            2.5,b,1,                => '2.5' does not fit BIGINT
            9223372036854775808,b,, => does not fit BIGINT
            2,b,1.005,              => '1.005' does not fit DECIMAL(8,2)
            2,b,"1,005",            => --decimal-mark
            2,b,1,01/02/2026        => --date-order
            2,b,1,2026-02-30        => column sold: '2026-02-30' is not a valid DATE
            2,b,1,2026-02-03 10:00  => more precise than a DATE
            2,b                     => line 4: expected 4 fields, found 2
            2,b,1,,more             => line 4: expected 4 fields, found 5
            2,"b,1,                 => line 4: a quoted field is not closed
            ,b,1,                   => line 4: Column id is NOT NULL
            """)
    void aFaultyRowIsNamedAndNothingIsLoaded(String row, String message) throws IOException {
        assertThatThrownBy(() -> project.load("sales", HEADER + "1,\"two\nlines\",1,\n" + row + "\n"))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
        assertThat(project.sql("SELECT * FROM sales")).isEmpty();
    }

    @Test
    void optionsSettleWhatIsAmbiguous() throws IOException {
        byte[] file = (HEADER + "1,杭州,1.234,01/02/2026").getBytes(Charset.forName("GBK"));
        assertThatThrownBy(() -> project.load("sales", file)).hasMessageContaining("--encoding");
        project.load("sales", file, "encoding=GBK", "decimal-mark=,", "date-order=dmy");
        assertThat(project.sql("SELECT * FROM sales")).containsExactly("1|杭州|1234|2026-02-01");
    }

    @Test
    void aFaultFarIntoALargeFileIsNamedByItsLine() throws IOException {
        String rows = "1,\"two\r\nlines\",1.5,2026-03-14\r\n\r\n" + "2,b,2.25,2026-03-15\n".repeat(60_000);
        assertThatThrownBy(() -> project.load("sales", HEADER + rows + "3,c,1,2026-13-01\n" + rows))
                .hasMessage("line 60005: column sold: '2026-13-01' is not a valid DATE");
        assertThatThrownBy(
                        () -> project.load("sales", "{\"id\":1}\n\n".repeat(60_000) + "{\"town\":1}", "format=jsonl"))
                .hasMessageStartingWith("line 120001: 'town' is none of");
        byte[] notUtf8 = Bytes.concat(
                (HEADER + rows).getBytes(StandardCharsets.UTF_8), new byte[] {'3', ',', -1, ',', ',', '\n'});
        assertThatThrownBy(() -> project.load("sales", notUtf8)).hasMessageContaining("--encoding");

        project.load("sales", HEADER + rows);
        assertThat(project.sql("SELECT count(*), sum(net_price), max(length(city)) FROM sales"))
                .containsExactly("60001|135001.5|10");
    }

    @Test
    void paddedTimesAndPlainNumbersReadLikeTheirOtherSpellings() throws IOException {
        project.sql("CREATE TABLE readings (taken TIMESTAMP_NTZ, level DOUBLE)");
        project.load("readings", "taken;level\n2026/3/4 5:06:07.08;-1,5e0\n2026-03-04T05:06:07.08;-1,5\n");
        assertThat(project.sql("SELECT DISTINCT * FROM readings")).containsExactly("2026-03-04 05:06:07.08|-1.5");
        assertThatThrownBy(() -> project.load("readings", "taken;level\n;1,5\n;2.5"))
                .hasMessageContaining("decimal mark");
    }

    @Test
    void anEmptyFileOverwritesNothing() throws IOException {
        project.load("sales", HEADER + "1,,,");
        assertThatThrownBy(() -> project.load("sales", "", "overwrite=true")).hasMessageContaining("empty");
        assertThat(project.sql("SELECT id FROM sales")).containsExactly("1");
    }

    @Test
    void aHeaderOfOtherNamesIsNeverTakenForARow() throws IOException {
        assertThatThrownBy(() -> project.load("sales", "id,town\n1,a"))
                .hasMessageContaining("line 1: 'town' is none of id, city");
        project.load("sales", "id,town,zip\n1,a,b", "skip-unknown-columns=true");
        assertThat(project.sql("SELECT id, city FROM sales")).containsExactly("1|NULL");
        project.sql("CREATE TABLE words (a STRING, b STRING)");
        assertThatThrownBy(() -> project.load("words", "x,y\n")).hasMessageContaining("--no-header");
        project.load("words", "x,\"\"\n", "header=false");
        assertThat(project.sql("SELECT * FROM words")).containsExactly("x|");
    }

    @Test
    void partitionsComeFromTheOptionOrTheFile() throws IOException {
        project.sql("CREATE TABLE hits (n BIGINT) PARTITIONED BY (ds STRING, hr BIGINT)");
        project.load("hits", "n,hr\n1,7\n2,8\n", "partition=ds=a");
        project.load("hits", "n\n3\n", "partition=ds=a,hr=8", "overwrite=true");
        assertThatThrownBy(() -> project.load("hits", "n,ds,hr\n4,b,7\n", "partition=ds=a"))
                .hasMessageContaining("line 2: column ds: 'b' is not the partition");
        assertThat(project.sql("SELECT * FROM hits")).containsExactlyInAnyOrder("1|a|7", "3|a|8");
    }

    @Test
    void keysAreUpsertedAndAutomaticPartitionsComputed() throws IOException {
        project.sql(
                "CREATE TABLE keyed (k BIGINT NOT NULL, v STRING, PRIMARY KEY (k)) TBLPROPERTIES ('transactional'='true')",
                "CREATE TABLE timed (seen TIMESTAMP) AUTO PARTITIONED BY (trunc_time(seen, 'day') AS ds)");
        project.load("keyed", "k,v\n1,old\n1,new\n");
        project.load("timed", "seen\n2026-03-14T02:00:00+08:00\n");
        assertThat(project.sql("SELECT * FROM keyed")).containsExactly("1|new");
        assertThat(project.sql("SELECT ds FROM timed")).containsExactly("2026-03-13");
    }

    @Test
    void jsonLinesAndParquetKeepNestedAndExactValues(@TempDir Path folder) throws IOException, SQLException {
        project.sql(
                "CREATE TABLE rich (d DECIMAL(38,18), t TIMESTAMP_NTZ, z DATETIME, f FLOAT, m MAP<BIGINT,ARRAY<DATE>>, s STRUCT<ok:BOOLEAN,b:BINARY>)");
        byte[] file = parquet(folder, 1, """
                12345678901234567890.123456789012345678 AS d, TIMESTAMP_NS '2026-03-14 01:02:03.123456789' AS t,
                to_timestamp(0) AS z, 0.1::FLOAT AS f, MAP {7: [DATE '2026-03-14', NULL]} AS m, {ok: true, b: 'ab'::BLOB} AS s""");
        project.load("rich", file, "format=parquet");
        project.load("rich", """
                {"D":12345678901234567890.123456789012345678,"t":"2026-03-14T01:02:03.123456789","z":"1970-01-01T00:00Z",\
                "f":0.1,"m":{"7":["2026-03-14",null]},"s":{"b":"ab","ok":true}}
                """, "format=jsonl");
        String row =
                "12345678901234567890.123456789012345678|2026-03-14 01:02:03.123456789|0|0.1|{7:[2026-03-14, NULL]}|{ok:true, b:ab}";
        assertThat(project.sql("SELECT d, t, unix_timestamp(z), f, m, s FROM rich"))
                .containsExactly(row, row);
        assertThatThrownBy(() -> project.load("rich", "d\n1", "format=parquet"))
                .hasMessage("not a Parquet file, or a damaged one");
        assertThatThrownBy(() -> project.load("rich", "{}\n\n{\"d\":", "format=jsonl"))
                .hasMessageStartingWith("line 3: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\":2} {\"id\":3}",
                "{\"id\":2} 3",
                "{\"id\":2},",
                "{\"id\":2}\0",
                "{\"id\":\n2}",
                "{\"id\":2,\"id\":3}",
                "{\"id\":2,\"city\":{\"a\":1,\"a\":1}}",
                "{\"id\":2,\"ID\":3}",
                "[{\"id\":2}]",
                "null"
            })
    void aJsonLineIsOneObjectWhereverItStands(String line) throws IOException {
        String rows = " {\"id\":1,\"city\":\"杭州\"}\t\r\n\n".repeat(4000);
        assertThatThrownBy(() -> project.load("sales", rows + line + "\n" + rows, "format=jsonl"))
                .hasMessageStartingWith("line 8001: ");

        project.load("sales", rows, "format=jsonl");
        assertThat(project.sql("SELECT sum(id), max(city) FROM sales")).containsExactly("4000|杭州");
    }

    @Test
    void textColumnsKeepPrivateCharactersAndSmallNumbers(@TempDir Path folder) throws IOException, SQLException {
        project.sql("CREATE TABLE notes (mark STRING, rate STRING)");
        project.load("notes", parquet(folder, 1, "chr(1114016) AS mark, 0.0000001 AS rate"), "format=parquet");
        project.load("notes", "{\"mark\":\"\\udbff\\udfa0\",\"rate\":0.0000001}\n", "format=jsonl");
        assertThat(project.sql("SELECT hex(mark), rate FROM notes"))
                .containsExactly("F48FBEA0|0.0000001", "F48FBEA0|0.0000001");
    }

    @Test
    void parquetDecimalsKeepTheirValuesAtALargerScale(@TempDir Path folder) throws IOException, SQLException {
        project.sql("CREATE TABLE wide (a DECIMAL(38,18), b DECIMAL(38,18), t TIMESTAMP_NTZ)");
        project.load("wide", parquet(folder, 3, """
                [-9999999999999999.99, NULL, 0.01][i + 1]::DECIMAL(18,2) AS a,
                [1.5, NULL, -98765432109876543210.5][i + 1]::DECIMAL(21,1) AS b,
                TIMESTAMP '1969-12-31 23:59:58.25' + to_seconds(i) AS t"""), "format=parquet");
        assertThat(project.sql("SELECT * FROM wide"))
                .containsExactly(
                        "-9999999999999999.99|1.5|1969-12-31 23:59:58.25",
                        "NULL|NULL|1969-12-31 23:59:59.25",
                        "0.01|-98765432109876543210.5|1970-01-01 00:00:00.25");
    }

    @Test
    void twoQuotedWordsAreNotJoined() {
        assertThatThrownBy(() -> project.load("sales", HEADER + "1,a,,\n2,\"New\" \"York\",,\n"))
                .hasMessage("line 3: a quoted field is not closed, or holds a quote that is not doubled");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 70_000})
    void aByteOfAnotherEncodingIsFoundByItsLine(int rows) {
        byte[] file = (HEADER + "1,a,,\n".repeat(rows) + "2,Köln,,\n").getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> project.load("sales", file, "format=csv"))
                .hasMessageStartingWith("line " + (rows + 2) + ": not UTF-8 text");
    }

    @Test
    void parquetClockReadingsFollowTheZoneAcrossAChangeOfItsOffset(@TempDir Path folder)
            throws IOException, SQLException {
        project.sql("CREATE TABLE readings (id BIGINT, at DATETIME)");
        // Shanghai's summer time began in the second of the three batches.
        project.load("readings", parquet(folder, 20_000, """
                i AS id, if(i = 5, NULL, TIMESTAMP '1991-04-05 12:00:00' + to_minutes(i)) AS "at\""""), "format=parquet");

        assertThat(
                        project.sql(
                                "SELECT unix_timestamp(at) - 60 * id FROM readings WHERE id IN (0, 5, 12000, 13000, 19999) ORDER BY id LIMIT 9"))
                .containsExactly("670824000", "NULL", "670824000", "670820400", "670820400");
        byte[] precise = parquet(folder, 2, "TIMESTAMP '2026-01-01' + to_microseconds(i) AS \"at\"");
        assertThatThrownBy(() -> project.load("readings", precise, "format=parquet"))
                .hasMessageContainingAll("row 2", "more precise");
    }

    @Test
    void parquetColumnsOfSeveralBatchesStayInStep(@TempDir Path folder) throws IOException, SQLException {
        project.sql(
                "CREATE TABLE parts (id BIGINT, city STRING, price DECIMAL(8,2), sold DATE, note STRING) PARTITIONED BY (pt STRING)");
        byte[] file = parquet(folder, 20_000, """
                DATE '2026-03-01' + (i % 9)::INT AS sold, 'a' AS pt, if(i % 2 = 0, '杭州' || i, NULL) AS city,
                (i * 0.5)::DECIMAL(8,1) AS price, i AS id""");
        project.load("parts", file, "format=parquet", "partition=pt=a");
        assertThat(project.sql("SELECT count(city), sum(id), max(note) FROM parts WHERE pt = 'a'"))
                .containsExactly("10000|199990000|NULL");
        assertThat(project.sql("SELECT * FROM parts WHERE pt = 'a' AND id BETWEEN 18000 AND 18001"))
                .containsExactly("18000|杭州18000|9000|2026-03-01|NULL|a", "18001|NULL|9000.5|2026-03-02|NULL|a");
        assertThatThrownBy(() -> project.load("parts", file, "format=parquet", "partition=pt=b"))
                .hasMessage("row 1: column pt: 'a' is not the partition 'b' being loaded");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            nullif(i, 9000) AS id | row 9001: Column id is NOT NULL
            'a' AS city | row 1: Column id is NOT NULL
            if(i = 9000, -9223372036854775808, i)::BIGINT AS id | row 9001: column id: '-9223372036854775808' does not fit
            i AS id, if(i = 9000, DATE '12026-01-01', NULL) AS sold | row 9001: column sold:
            i AS id, 'infinity'::TIMESTAMP_S AS sold | row 1: column sold:
            i AS id, if(i = 9000, 1000000, 1)::DECIMAL(9,2) AS net_price | row 9001: column net_price: '1000000.00' does not fit
            """)
    void aFaultInParquetIsNamedByRowAndColumn(String columns, String error, @TempDir Path folder)
            throws IOException, SQLException {
        byte[] file = parquet(folder, 20_000, columns);
        assertThatThrownBy(() -> project.load("sales", file, "format=parquet")).hasMessageStartingWith(error);
        assertThat(project.sql("SELECT count(*) FROM sales")).containsExactly("0");
    }

    @Test
    void parquetThatDecodesToFarMoreThanItsSizeIsRefused(@TempDir Path folder) throws IOException, SQLException {
        byte[] file = parquet(folder, 600_000, "1 AS id, repeat('x', 8000)::ENUM('" + "x".repeat(8000) + "') AS note");

        assertThatThrownBy(() -> project.load("sales", file, "format=parquet", "skip-unknown-columns=true"))
                .hasMessageContaining("decompresses to more than 4 GB");
        assertThat(project.sql("SELECT count(*) FROM sales")).containsExactly("0");
    }

    @Test
    void parquetThatIsDamagedAfterItsFirstRowsLoadsNothing(@TempDir Path folder) throws IOException, SQLException {
        byte[] file = parquet(folder, 400_000, "i AS id");
        Arrays.fill(file, file.length * 3 / 5, file.length * 19 / 20, (byte) -1);

        assertThatThrownBy(() -> project.load("sales", file, "format=parquet")).hasMessageContaining("damaged");
        assertThat(project.sql("SELECT count(*) FROM sales")).containsExactly("0");
    }

    private static byte[] parquet(Path folder, int rows, String columns) throws IOException, SQLException {
        Path file = folder.resolve("rows.parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (SELECT " + columns + " FROM range(" + rows + ") t(i)) TO '" + file + "'");
        }
        return Files.readAllBytes(file);
    }
}
