package io.nyala.metadata.filesystem;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.CacheDirectiveInfo;
import org.apache.hadoop.hdfs.protocol.CachePoolEntry;

/** The directives by which HDFS keeps the files of a directory in its DataNodes' memory. Every call blocks. */
public record CachePools(FileSystems fileSystems) {
    /** Fails unless the location is on an HDFS that has the pool. */
    public void check(String location, String pool) {
        try {
            RemoteIterator<CachePoolEntry> pools = hdfs(location).listCachePools();
            while (pools.hasNext()) {
                if (pools.next().getInfo().getPoolName().equals(pool)) {
                    return;
                }
            }
        } catch (IOException e) {
            throw FileErrors.translate("cache", location, e);
        }
        throw new NyalaException(ErrorCode.INVALID_QUERY, "HDFS has no cache pool '" + pool + "'");
    }

    /** Changes the directive if there is one, or else adds one. Returns its id. */
    public long cache(String location, OptionalLong directive, String pool, int replication) {
        CacheDirectiveInfo.Builder wanted = new CacheDirectiveInfo.Builder()
                .setPath(new Path(location))
                .setPool(pool)
                .setReplication((short) replication);
        try {
            if (directive.isPresent() && find(location, directive.getAsLong()).isPresent()) {
                hdfs(location)
                        .modifyCacheDirective(
                                wanted.setId(directive.getAsLong()).build());
                return directive.getAsLong();
            }
            return hdfs(location).addCacheDirective(wanted.build());
        } catch (IOException e) {
            throw FileErrors.translate("cache", location, e);
        }
    }

    /** Empty if the directive is gone. */
    public Optional<String> poolOf(String location, long directive) {
        try {
            return find(location, directive).map(CacheDirectiveInfo::getPool);
        } catch (IOException e) {
            throw FileErrors.translate("look up the caching of", location, e);
        }
    }

    /** Removes the directive, if it is still there. */
    public void uncache(String location, long directive) {
        try {
            if (find(location, directive).isPresent()) {
                hdfs(location).removeCacheDirective(directive);
            }
        } catch (IOException e) {
            throw FileErrors.translate("uncache", location, e);
        }
    }

    public boolean canCache(String location) {
        return !FileSystemTraits.isObjectStore(location)
                && fileSystems.forPath(new Path(location)) instanceof DistributedFileSystem;
    }

    /** Whether the location's store has any directive at all. Most have none. */
    public boolean areInUse(String location) {
        try {
            return canCache(location)
                    && hdfs(location).listCacheDirectives(null).hasNext();
        } catch (IOException e) {
            throw FileErrors.translate("look up the caching of", location, e);
        }
    }

    private Optional<CacheDirectiveInfo> find(String location, long directive) throws IOException {
        try {
            var found = hdfs(location)
                    .listCacheDirectives(
                            new CacheDirectiveInfo.Builder().setId(directive).build());
            return found.hasNext() ? Optional.of(found.next().getInfo()) : Optional.empty();
        } catch (IOException e) {
            // The NameNode has no exception of its own for this.
            if (String.valueOf(e.getMessage()).contains("Did not find requested id")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private DistributedFileSystem hdfs(String location) {
        if (!canCache(location)) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "cannot cache " + location + ": it is not on HDFS");
        }
        return (DistributedFileSystem) fileSystems.forPath(new Path(location));
    }
}
