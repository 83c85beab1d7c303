package io.nyala.metadata.source;

import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.listing.FileLister;
import java.time.Duration;

/**
 * What catalogd offers to a source.
 *
 * @param kuduMasters the flag {@code --kudu_master_hosts}, which may be empty
 * @param storeTimeout how long a call to a key-value store may take
 */
public record SourceContext(
        FileSystems fileSystems, FileLister lister, TableRecords records, String kuduMasters, Duration storeTimeout) {}
