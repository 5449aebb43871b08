package dev.mincompute.sql.algebra;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;

/** Calcite's metadata by reflection, set up once. Its default has Janino compile handlers, which slows the first statement. */
final class MetadataHandlers implements MetadataHandlerProvider {
    static final MetadataHandlers INSTANCE = new MetadataHandlers();

    private final MetadataHandlerProvider proxies =
            new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);
    private final Map<Class<?>, MetadataHandler<?>> handlers = new ConcurrentHashMap<>();

    private MetadataHandlers() {}

    @Override
    public <H extends MetadataHandler<?>> H handler(Class<H> kind) {
        return kind.cast(handlers.computeIfAbsent(kind, unused -> proxies.handler(kind)));
    }
}
