package io.nyala.shell.syntax;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of SQL that are highlighted and completed, in lower case. */
public final class Keywords {
    /** Those that cannot be names without quotes. */
    static final Set<String> RESERVED = words("""
            all and as between case cast cross distinct div else end except exists false from full group having ilike
            in inner insert intersect interval iregexp is join left like limit minus natural not null offset on or
            order regexp right rlike select straight_join then true union using values when where with""");

    /** Those that start a statement. */
    public static final Set<String> OPENING = words("""
            alter comment compute create delete describe drop explain grant insert invalidate kill load merge refresh
            revoke select show truncate update upsert values with""");

    private static final Set<String> OTHERS = words("""
            add aggregate analytic analyze anti array asc bigint binary boolean by cascade change char column columns
            cube current data database databases date decimal delimited desc double escaped extended external fields
            fileformat files first float following for format formatted function functions grouping hash if
            incremental inpath int into key last lines location map matched metadata nulls orc outer over overwrite
            parquet partition partitioned partitions preceding primary purge query range recover rename replace
            returns role roles rollup row rows schema semi serdeproperties set sets smallint sort stats stored string
            struct table tables tablesample tblproperties terminated textfile timestamp tinyint to unbounded unnest
            varchar view views window""");

    public static final Set<String> ALL =
            Stream.of(RESERVED, OPENING, OTHERS).flatMap(Set::stream).collect(Collectors.toUnmodifiableSet());

    private Keywords() {}

    private static Set<String> words(String text) {
        return Set.of(text.replace('\n', ' ').split(" ", -1));
    }
}
