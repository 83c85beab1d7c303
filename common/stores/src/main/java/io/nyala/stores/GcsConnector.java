package io.nyala.stores;

import com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem;
import com.google.cloud.hadoop.repackaged.gcs.com.google.cloud.hadoop.gcsio.GoogleCloudStorageFileSystem;
import com.google.cloud.hadoop.repackaged.gcs.com.google.cloud.hadoop.gcsio.GoogleCloudStorageItemInfo;
import com.google.cloud.hadoop.repackaged.gcs.com.google.cloud.hadoop.gcsio.GoogleCloudStorageReadOptions;
import com.google.cloud.hadoop.repackaged.gcs.com.google.cloud.hadoop.gcsio.ListObjectOptions;
import com.google.cloud.hadoop.repackaged.gcs.com.google.cloud.hadoop.gcsio.StorageResourceId;
import io.nyala.metadata.filesystem.Connector;
import io.nyala.metadata.filesystem.Retries;
import io.nyala.metadata.filesystem.StoreFault;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Google Cloud Storage, whose versions are generations. Through Hadoop's calls its connector would walk directories. */
public final class GcsConnector extends Connector {
    /** One request for just the bytes that are read. Nyala repeats what breaks off, and can be stopped meanwhile. */
    private static final GoogleCloudStorageReadOptions EXACT = GoogleCloudStorageReadOptions.builder()
            .setFastFailOnNotFoundEnabled(false)
            .setReadExactRequestedBytesEnabled(true)
            .setBackoffInitialInterval(Duration.ofMillis(20))
            .setBackoffMaxElapsedTime(Duration.ofMillis(500))
            .build();

    @Override
    protected boolean serves(FileSystem fileSystem) {
        return fileSystem instanceof GoogleHadoopFileSystem;
    }

    /** A listed object, whose generation stands in for an ETag. */
    private static final class Listed extends FileStatus implements EtagSource {
        private static final long serialVersionUID = 1;

        private final long generation;

        Listed(GoogleCloudStorageItemInfo object) {
            super(
                    object.getSize(),
                    /* isdir= */ false,
                    1,
                    0,
                    object.getModificationTime(),
                    new Path(GoogleHadoopFileSystem.SCHEME, object.getBucketName(), "/" + object.getObjectName()));
            generation = object.getContentGeneration();
        }

        @Override
        public String getEtag() {
            return Long.toString(generation);
        }
    }

    @Override
    public InputStream open(FileSystem fileSystem, Range range) throws IOException {
        GoogleHadoopFileSystem gcs = (GoogleHadoopFileSystem) fileSystem;
        StorageResourceId object = StorageResourceId.fromUriPath(
                range.path().toUri(), /* allowEmptyObjectName= */ false, Long.parseLong(range.version()));
        SeekableByteChannel channel = gcs.getGcsFs().getGcs().open(object, EXACT);
        return new RangeStream(channel, range.offset(), (position, target, offset, length) -> {
            int count = channel.position(position).read(ByteBuffer.wrap(target, offset, length));
            // The reply has told the size, unless it broke off there.
            if (channel.size() != range.objectLength()) {
                throw new IOException("%s has %d bytes, but is listed with %d"
                        .formatted(range.path(), channel.size(), range.objectLength()));
            }
            return count;
        });
    }

    @Override
    public void listFlat(FileSystem fileSystem, Path directory, Consumer<FileStatus> files) throws IOException {
        GoogleHadoopFileSystem gcs = (GoogleHadoopFileSystem) fileSystem;
        URI path = directory.toUri();
        StorageResourceId prefix = StorageResourceId.fromUriPath(path, /* allowEmptyObjectName= */ true)
                .toDirectoryId();
        boolean isEmpty = true;
        String token = null;
        do {
            String from = token;
            var page = Retries.call(() -> gcs.getGcsFs()
                    .getGcs()
                    .listObjectInfoPage(
                            prefix.getBucketName(), prefix.getObjectName(), ListObjectOptions.DEFAULT_FLAT_LIST, from));
            isEmpty &= page.getItems().isEmpty();
            page.getItems().stream().filter(one -> !one.isDirectory()).forEach(one -> files.accept(new Listed(one)));
            token = page.getNextPageToken();
        } while (token != null);
        if (isEmpty) {
            checkBucket(gcs.getGcsFs(), path.resolve("/"));
            if (!directory.isRoot()) {
                GoogleCloudStorageItemInfo itself = gcs.getGcsFs()
                        .getGcs()
                        .getItemInfo(StorageResourceId.fromUriPath(path, /* allowEmptyObjectName= */ false));
                if (itself.exists() && !itself.isDirectory()) {
                    files.accept(new Listed(itself));
                }
            }
        }
    }

    /** The connector lists a missing bucket as empty. Who may read its objects need not be allowed to look at it. */
    private static void checkBucket(GoogleCloudStorageFileSystem gcs, URI bucket) throws IOException {
        boolean exists;
        try {
            exists = gcs.exists(bucket);
        } catch (IOException e) {
            if (StoreFault.of(e) != StoreFault.DENIED) {
                throw e;
            }
            return;
        }
        if (!exists) {
            throw new FileNotFoundException("The specified bucket does not exist");
        }
    }
}
