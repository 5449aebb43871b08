package dev.mincompute.server.warehouse;

import java.util.Optional;

/** Changes by primary key, in the form that {@link KeyedSql} describes. */
interface ChangeLog {
    /** A table that the session's next statement may read, once. */
    String openIn(Session session);

    /** Those of the changes' data columns, where they are known. */
    default Optional<BatchMeasures> measures() {
        return Optional.empty();
    }
}
