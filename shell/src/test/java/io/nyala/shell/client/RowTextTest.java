package io.nyala.shell.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TDoubleColumn;
import org.apache.hive.service.rpc.thrift.TI32Column;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowTextTest {
    private static List<String> text(TColumn column, TTypeId type) {
        TRowSet rows = new TRowSet(0, List.of());
        rows.setColumns(List.of(column));
        return RowText.of(rows, List.of(type), Notation.PLAIN).stream()
                .map(List::getFirst)
                .toList();
    }

    @Test
    void nullMaskMayBeShorterThanTheColumn() {
        TColumn column = TColumn.i32Val(new TI32Column(Collections.nCopies(9, 7), ByteBuffer.wrap(new byte[] {2})));
        assertThat(text(column, TTypeId.INT_TYPE)).containsExactly("7", "NULL", "7", "7", "7", "7", "7", "7", "7");
    }

    @ParameterizedTest
    @CsvSource({
        "DOUBLE_TYPE, 1, 1.0",
        "DOUBLE_TYPE, 123456789, 123456789.0",
        "DOUBLE_TYPE, 0.00012, 0.00012",
        "DOUBLE_TYPE, -0.000012, -1.2e-05",
        "DOUBLE_TYPE, 1e16, 1e+16",
        "DOUBLE_TYPE, -Infinity, -Infinity",
        "DOUBLE_TYPE, NaN, NaN",
        "FLOAT_TYPE, 1.100000023841858, 1.1"
    })
    void floatingPointHasItsShortestDigits(TTypeId type, double value, String expected) {
        TColumn column = TColumn.doubleVal(new TDoubleColumn(List.of(value), ByteBuffer.allocate(0)));
        assertThat(text(column, type)).containsExactly(expected);
    }
}
