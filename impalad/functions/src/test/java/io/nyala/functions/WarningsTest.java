package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.time.FormatFunctions;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarningsTest {
    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            to_utc_timestamp('2024-01-01', 'Nowhere', true)         | 2024-01-01 00:00:00 | 'Nowhere' counts as UTC
            to_utc_timestamp('2024-03-31 02:30:00', 'Europe/Paris') | NULL | skip or repeat
            from_utc_timestamp('1400-01-01', 'America/Lima')        | NULL | 1400 to 9999
            days_add('9999-12-31', 1)                               | NULL | 1400 to 9999
            months_sub('1400-01-01', 1)                             | NULL | 1400 to 9999
            nanoseconds_sub('1400-01-01', 1)                        | NULL | 1400 to 9999
            abs(-9223372036854775808)                               | NULL | smallest BIGINT
            round(99999999999999999999999999999999999999., -1)      | NULL | too large
            base64decode('abc')                                     | NULL | Base64
            base64decode('ab!=')                                    | NULL | Base64
            parse_url('example.org', 'HOST')                        | NULL | without ://
            get_json_object('{', '$')                               | NULL | not valid JSON
            """)
    void aDoubtfulResultComesWithAWarning(String call, String result, String warning) {
        assertThat(Calls.evaluate(call, warnings::add).text()).isEqualTo(result);
        assertThat(warnings).singleElement().asString().contains(warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            to_timestamp('x', 'yyyy-MM-dd')
            parse_url('http://example.org', 'REF')
            get_json_object('{}', '$.a')
            cast('x' as TIMESTAMP)
            mod(1, 0)
            """)
    void anOrdinaryNullComesWithNone(String call) {
        assertThat(Calls.evaluate(call, warnings::add).value()).isEqualTo(Value.NULL);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aBadPatternFromAColumnWarns() {
        CallSite site = new CallSite(
                List.of(SqlType.TIMESTAMP, SqlType.STRING),
                SqlType.STRING,
                List.of(Optional.empty(), Optional.empty()));
        Nulls nulls = new Nulls(new boolean[2][], new boolean[1], warnings::add);
        Text pattern = new Text(new byte[] {'q'});

        FormatFunctions.fromTimestamp(
                new Timestamp(), pattern, new FormatFunctions.JavaFormat(site), nulls, new TextBuilder());

        assertThat(nulls.returnedNull()).isTrue();
        assertThat(warnings).singleElement().asString().contains("'q'");
    }
}
