package io.nyala.metadata.listing;

import io.nyala.metadata.filesystem.FileErrors;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.listing.FileLister.Children;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Lists directories with their hidden files and directories, for a table format that keeps its own order there. */
public record FullListing(FileSystems fileSystems, FileLister lister) {
    /** In the same order. A directory that is missing is empty. */
    public List<Children> of(List<String> locations) {
        return locations.stream()
                .gather(Gatherers.mapConcurrent(FileLister.DIRECTORIES_AT_ONCE, this::children))
                .toList();
    }

    private Children children(String location) {
        Path directory = new Path(location);
        FileSystem fileSystem = fileSystems.forPath(directory);
        Children children = new Children(new ArrayList<>(), new ArrayList<>());
        try {
            for (FileStatus entry : lister.entries(fileSystem, fileSystem.makeQualified(directory))) {
                if (entry.isDirectory()) {
                    children.directories().add(entry.getPath().getName());
                } else {
                    children.files()
                            .add(lister.describe(
                                    fileSystem, entry, entry.getPath().getName()));
                }
            }
        } catch (IOException e) {
            throw FileErrors.translate("list", location, e);
        }
        return children;
    }
}
