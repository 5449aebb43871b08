package dev.mincompute.server.warehouse;

/** What metadata reports of some partitions. The bytes are the bill for reading all their columns. */
public record Totals(long files, long rows, long bytes) {
    static final Totals NONE = new Totals(0, 0, 0);

    Totals plus(Totals other) {
        return new Totals(files + other.files, rows + other.rows, bytes + other.bytes);
    }

    Totals minus(Totals other) {
        return new Totals(files - other.files, rows - other.rows, bytes - other.bytes);
    }
}
