package io.nyala.sql.tree;

import java.util.Optional;

/**
 * {@code CACHED IN 'pool' WITH REPLICATION = n}, or UNCACHED if there is no pool.
 *
 * @param replication 0 if it is left out
 */
public record Caching(Optional<String> pool, int replication) {}
