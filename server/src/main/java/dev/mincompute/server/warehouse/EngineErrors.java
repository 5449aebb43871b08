package dev.mincompute.server.warehouse;

import com.google.common.base.Strings;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns DuckDB's errors into the service's. DuckDB's own text goes to the log, never to a client. */
final class EngineErrors {
    private static final Logger LOG = LoggerFactory.getLogger(EngineErrors.class);

    private static final Pattern DISK_FULL =
            Pattern.compile("(IO|TransactionContext) Error: .*(Could not write|No space left|quota exceeded)");
    private static final Pattern CLOSED_FILE = Pattern.compile("(IO|TransactionContext) Error: .*has been invalidated"
            + "|(Binder|Catalog) Error: .*(Catalog|schema) \"" + Database.KEPT + "\" does not exist");

    private EngineErrors() {}

    static SqlException translate(SQLException error) {
        String text = Strings.nullToEmpty(error.getMessage());
        Optional<SqlException> own = raisedByUs(text);
        if (own.isPresent()) {
            return own.get();
        }
        if (error instanceof SQLTimeoutException) {
            return RuntimeErrors.internal("the statement was interrupted");
        }
        if (text.contains("More than one row returned by a subquery")) {
            return RuntimeErrors.notOneRow();
        }
        if (text.startsWith("Out of Range Error")) {
            return RuntimeErrors.overflow("a value is out of the range of its type");
        }
        // The later lines quote the statement, whose literals may be keys or passwords.
        LOG.warn("The engine failed: {}", text.lines().findFirst().orElse(""));
        LOG.debug("The engine's whole error", error);
        if (isOutOfMemory(error)) {
            return RuntimeErrors.internal("the job needs more memory than MinCompute has; see --memory");
        }
        return isDiskFull(error) || isClosedFile(error) ? diskFull() : RuntimeErrors.unexpected();
    }

    static SqlException diskFull() {
        return RuntimeErrors.internal("the disk that MinCompute writes to is full");
    }

    static boolean isOutOfMemory(SQLException error) {
        String text = Strings.nullToEmpty(error.getMessage());
        return (text.contains("Out of Memory Error") || text.contains("Failed to commit: could not allocate"))
                && raisedByUs(text).isEmpty();
    }

    /** Such an error can quote a user's value, whose words say nothing about the engine. */
    private static Optional<SqlException> raisedByUs(String text) {
        return text.startsWith("Invalid Input Error") ? DuckLiterals.markedIn(text) : Optional.empty();
    }

    static boolean isDiskFull(SQLException error) {
        return DISK_FULL.matcher(Strings.nullToEmpty(error.getMessage())).lookingAt();
    }

    /** Whether a checkpoint has failed, and the data file is yet to be opened anew. */
    static boolean isClosedFile(SQLException error) {
        return CLOSED_FILE.matcher(Strings.nullToEmpty(error.getMessage())).lookingAt();
    }
}
