package io.nyala.catalogd.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionFilterTest {
    private static final List<FieldSchema> KEYS = List.of(
            new FieldSchema("n", "int", null),
            new FieldSchema("s", "string", null),
            new FieldSchema("date", "date", null));
    private static final List<List<String>> PARTITIONS = List.of(
            List.of("09", "a", "2024-01-31"),
            List.of("10", "a_c", "2024-02-01"),
            List.of("-1", "9", "2023-12-31"),
            PartitionNames.toStored(List.of(Optional.empty(), Optional.empty(), Optional.empty())));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                             | 0 1 2 3
            n = 9                                          | 0
            N<10                                           | 0 2
            n != -1                                        | 0 1
            10 > n                                         | 0 2
            n = "9"                                        | 0
            n = __HIVE_DEFAULT_PARTITION__                 | 3
            n <> "__HIVE_DEFAULT_PARTITION__"              | 0 1 2
            s < '10' or s = "9"                            | 2
            n = 9 or n = 10 and s = 'x'                    | 0
            (n = 9 OR n = 10) AND `s` = 'a_c'              | 1
            n between -1 and 9 and s = 'a'                 | 0
            n not between 0 and 9                          | 1 2
            (n) in (9, 10)                                 | 0 1
            n not in (9, 10)                               | 2
            s like "a.*"                                   | 0 1
            s like '%c'                                    | 1
            s like "."                                     | 0 2
            s not like ".*_.*A.*"                          | 0 1 2
            date >= 2024-01-31                             | 0 1
            date < DATE '2024-01-01'                       | 2
            date '2024-02-01' = date                       | 1
            """)
    void aFilterComparesByTheColumnsType(String filter, String passing) {
        assertThat(passing(filter)).isEqualTo(passing);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            x = 1            | `x` is not a partition column
            n = 'one'        | 'one' is no value of `n`, whose type is int
            n = s            | `s` is not a literal
            n =              | it ends too early
            (n = 1           | `)` is missing
            n = 1 n          | `n` is out of place
            s = 'a           | a quote is not closed
            n is null        | `is` is no comparison
            n = 1 & n = 2    | `&` has no meaning
            """)
    void aMistakeIsNamed(String filter, String problem) {
        assertThatThrownBy(() -> passing(filter))
                .isInstanceOf(NyalaException.class)
                .hasMessageEndingWith(problem);
    }

    @Test
    void nestingIsBoundedAboveWhatHudiWrites() {
        assertThat(passing("(".repeat(1000) + "n = 9" + " OR n = 3)".repeat(1000)))
                .isEqualTo("0");
        assertThatThrownBy(() -> passing("(".repeat(100_000))).hasMessageContaining("nested more than");
    }

    private static String passing(String filter) {
        Predicate<List<String>> test = PartitionFilter.parse(filter, KEYS);
        return IntStream.range(0, PARTITIONS.size())
                .filter(i -> test.test(PARTITIONS.get(i)))
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" "));
    }
}
