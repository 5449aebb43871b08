package dev.mincompute.server.warehouse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.catalog.Engine.Primitive;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Lets DuckDB call Java. DuckDB cannot forget a function, so there is one for each signature, and its first argument is
 * the handle of the code to run. Handles last as long as their job.
 */
final class CallbackRegistry {
    private final Database database;
    private final Set<String> functions = ConcurrentHashMap.newKeySet();
    private final Map<Long, Engine.Body> bodies = new ConcurrentHashMap<>();
    private final AtomicLong handles = new AtomicLong();

    CallbackRegistry(Database database) {
        this.database = database;
    }

    long add(Engine.Body body) {
        long handle = handles.incrementAndGet();
        bodies.put(handle, body);
        return handle;
    }

    void remove(long handle) {
        bodies.remove(handle);
    }

    /** The name of the DuckDB function with the callback's signature. */
    String functionFor(Engine.Callback callback) {
        String name = (callback.deterministic() ? "java_" : "java_volatile_")
                + Stream.concat(Stream.of(callback.result()), callback.parameters().stream())
                        .map(primitive -> primitive.name().substring(0, 1))
                        .collect(joining());
        if (!functions.contains(name)) {
            register(name, callback);
        }
        return name;
    }

    private synchronized void register(String name, Engine.Callback signature) {
        if (functions.contains(name)) {
            return;
        }
        List<Primitive> parameters = signature.parameters();
        try (DuckDBConnection connection = database.connect()) {
            DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()
                    .withName(name)
                    .withParameter(DuckDBColumnType.BIGINT)
                    .withReturnType(DuckDBColumnType.valueOf(signature.result().name()))
                    .withVectorizedFunction((input, output) -> run(parameters, input, output));
            for (Primitive parameter : parameters) {
                function.withParameter(DuckDBColumnType.valueOf(parameter.name()));
            }
            (signature.deterministic() ? function : function.withVolatile()).register(connection);
        } catch (SQLException e) {
            throw EngineErrors.translate(e);
        }
        functions.add(name);
    }

    private void run(List<Primitive> parameters, DuckDBDataChunkReader input, DuckDBWritableVector output) {
        int rows = (int) input.rowCount();
        if (rows == 0) {
            return;
        }
        Engine.Body body = requireNonNull(bodies.get(input.vector(0).getLong(0)));
        List<DuckDBReadableVector> vectors = IntStream.rangeClosed(1, parameters.size())
                .mapToObj(input::vector)
                .toList();
        @Nullable Object[] arguments = new @Nullable Object[parameters.size()];
        @Nullable Object[] results = new @Nullable Object[rows];
        List<@Nullable Object[]> batch = new ArrayList<>();
        try {
            for (int row = 0; row < rows; row++) {
                for (int i = 0; i < arguments.length; i++) {
                    arguments[i] = read(vectors.get(i), parameters.get(i), row);
                }
                if (body instanceof Engine.BatchBody) {
                    batch.add(arguments.clone());
                } else {
                    results[row] = body.apply(arguments);
                }
            }
            if (body instanceof Engine.BatchBody whole) {
                whole.applyToAll(batch).toArray(results);
            }
        } catch (SqlException e) {
            // DuckDB passes on only the text of an exception.
            throw new SqlException(DuckLiterals.marked(e));
        } catch (OutOfMemoryError | StackOverflowError e) {
            throw new SqlException(DuckLiterals.marked(RuntimeErrors.exhausted(e)));
        }
        write(results, output);
    }

    private static @Nullable Object read(DuckDBReadableVector vector, Primitive type, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (type) {
            case BIGINT -> (Object) vector.getLong(row);
            case DOUBLE -> (Object) vector.getDouble(row);
            case VARCHAR -> vector.getString(row);
        };
    }

    private static void write(@Nullable Object[] results, DuckDBWritableVector output) {
        if (output.getType() == DuckDBColumnType.VARCHAR) {
            output.setStrings(0, Arrays.copyOf(results, results.length, String[].class));
            return;
        }
        for (int row = 0; row < results.length; row++) {
            if (results[row] instanceof Long integer) {
                output.setLong(row, integer);
            } else if (results[row] instanceof Double real) {
                output.setDouble(row, real);
            } else {
                output.setNull(row);
            }
        }
    }
}
