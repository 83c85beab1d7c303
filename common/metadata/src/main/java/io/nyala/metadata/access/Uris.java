package io.nyala.metadata.access;

import static java.util.Objects.requireNonNullElse;

import io.nyala.metadata.filesystem.FileSystemTraits;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.Path;

/** Gives each place one spelling, so that URIs can be compared as text. It asks no file system. */
public record Uris(Configuration configuration) {
    private static final Pattern ABSOLUTE = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*:)?/");

    /** Also as a store that decodes escapes, or takes a backslash for a slash, would see it. */
    private static final Pattern STEP_UP = Pattern.compile("(?i)(/|\\\\|%2f|%5c)(\\.|%2e){2}(/|\\\\|%2f|%5c|$)");

    private static final String USUAL_HDFS_PORT = ":8020";

    /** Empty if it is relative, has a password, or does not plainly name one place. */
    public Optional<Resource> normalise(String text) {
        if (!ABSOLUTE.matcher(text).lookingAt()) {
            return Optional.empty();
        }
        try {
            URI given = new Path(text).toUri();
            URI usual = FileSystem.getDefaultUri(configuration);
            String scheme =
                    requireNonNullElse(given.getScheme(), usual.getScheme()).toLowerCase(Locale.ROOT);
            String authority = given.getAuthority() == null && scheme.equalsIgnoreCase(usual.getScheme())
                    ? usual.getAuthority()
                    : given.getAuthority();
            String host = requireNonNullElse(authority, "").toLowerCase(Locale.ROOT);
            String path = given.getPath().replaceFirst("/$", "");
            if (host.matches(".*:.*@.*") || STEP_UP.matcher(path).find()) {
                return Optional.empty();
            }
            if (scheme.equals("hdfs") && host.endsWith(USUAL_HDFS_PORT)) {
                host = host.substring(0, host.lastIndexOf(':'));
            }
            String synonym = FileSystemTraits.canonical(new Path(scheme, null, "/"))
                    .toUri()
                    .getScheme();
            return Optional.of(new Resource(Resource.Kind.URI, List.of(synonym + "://" + host + path)));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** What it takes to read or write at a path. */
    public Demand demand(String text) {
        return normalise(text).map(Need.ALL::on).orElseGet(Uris::ofAnyPlace);
    }

    /** Whether a glob's alternatives, as in {@code /a/{b,../c}}, could lead out of the directory that it starts in. */
    public static boolean mayLeave(String glob) {
        try {
            return GlobExpander.expand(new Path(glob).toUri().getPath()).stream()
                    .anyMatch(path -> STEP_UP.matcher(path).find());
        } catch (IOException | IllegalArgumentException _) {
            return true;
        }
    }

    public static Demand ofAnyPlace() {
        return Need.ALL.on(Resource.SERVER).because("for a path that is not absolute and plain");
    }

    /** Whether a path is a directory, or lies in it. */
    public boolean liesIn(String path, String directory) {
        return normalise(directory)
                .flatMap(outer -> normalise(path).filter(outer::contains))
                .isPresent();
    }
}
