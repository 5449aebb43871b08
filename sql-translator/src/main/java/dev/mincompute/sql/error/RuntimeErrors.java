package dev.mincompute.sql.error;

import java.util.Locale;

/** Errors met while a statement runs or commits. They carry no position. */
public final class RuntimeErrors {
    private RuntimeErrors() {}

    public static SqlException invalidArgument(String detail) {
        return new SqlException("ODPS-0121095:Invalid argument - " + detail);
    }

    public static SqlException invalidArgument(String function, String detail) {
        return invalidArgument("in function " + function + ", " + detail);
    }

    public static SqlException invalidPattern(String function, String detail) {
        return new SqlException("ODPS-0121011: Invalid regular expression pattern - in function "
                + function.toUpperCase(Locale.ROOT) + ", " + detail);
    }

    public static SqlException overflow(String detail) {
        return new SqlException("ODPS-0121145:Data overflow - " + detail);
    }

    /** The service may well hold the number, so NULL could be a wrong answer. */
    public static SqlException numberTooLong(int integerDigits, String where) {
        return overflow("a number of more than " + integerDigits + " integer digits " + where
                + " is not supported by MinCompute");
    }

    /** The text may well be valid, so NULL could be a wrong answer. */
    public static SqlException jsonTooDeep(int levels) {
        return invalidArgument("JSON text nested more than " + levels + " deep is not supported by MinCompute");
    }

    public static SqlException illegalCast(String value, String from, String to) {
        return new SqlException("ODPS-0123091:Illegal type cast - in function cast, value '" + value
                + "' cannot be casted from " + from + " to " + to);
    }

    public static SqlException partition(String detail) {
        return new SqlException("ODPS-0123031:Partition exception - " + detail);
    }

    public static SqlException ddl(String detail) {
        return new SqlException("ODPS-0110061: Failed to run ddltask - " + detail);
    }

    public static SqlException partitionExists(String partition) {
        return ddl("AlreadyExistsException(message:Partition already exists, existed values:" + partition + ")");
    }

    public static SqlException noSchemas(String project) {
        return ddl("Project " + project + " doesn't support schema");
    }

    public static SqlException catalog(int code, String detail) {
        return new SqlException("Catalog Service Failed, ErrorCode: " + code + ", Error Message: " + detail);
    }

    public static SqlException notOneRow() {
        return new SqlException("ODPS-0130111: Fuxi job failed - Data Set should contains exactly one row");
    }

    public static SqlException cancelled(String instanceId) {
        return new SqlException("ODPS-0424171: Instance is cancelled - " + instanceId);
    }

    /** A fault of MinCompute's own. Whoever throws this logs the cause. */
    public static SqlException unexpected() {
        return internal("MinCompute could not run the statement; the server's log has the cause");
    }

    /** For a job or a request that ran out of heap or of stack, which fails it alone. */
    public static SqlException exhausted(VirtualMachineError cause) {
        return internal(
                cause instanceof StackOverflowError
                        ? "the input is nested too deeply"
                        : "the input needs more memory than MinCompute has; give its JVM a larger -Xmx");
    }

    public static SqlException internal(String detail) {
        return new SqlException("ODPS-0010000:System internal error - " + detail);
    }

    public static SqlException planTooLarge() {
        return internal("The Size of Plan is too large");
    }
}
