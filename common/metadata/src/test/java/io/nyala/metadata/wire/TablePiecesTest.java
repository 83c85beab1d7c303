package io.nyala.metadata.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileDescriptor.Block;
import io.nyala.metadata.table.FileDescriptor.Replica;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.CatalogProto.TablePiece;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TablePiecesTest {
    private static final TableDescriptor TABLE = new TableDescriptor(
            new TableName("shop", "sales"),
            7,
            List.of(
                    new ColumnDescriptor(
                            "price",
                            SqlType.decimal(38, 2),
                            "gross",
                            ColumnStatistics.of(5, 0).withRange(new BigDecimal("-1.50"), new BigDecimal("9.00"))),
                    new ColumnDescriptor(
                            "note",
                            SqlType.STRING,
                            "",
                            ColumnStatistics.of(2, 1).withLengths(2.5, 4))),
            List.of(new ColumnDescriptor("day", SqlType.STRING)),
            "hdfs://names/sales",
            FileFormat.ORC,
            Map.of("comment", "all sales"),
            OptionalLong.of(0),
            Optional.empty());

    @Test
    void aLargeTableTravelsInSmallPieces() {
        List<PartitionDescriptor> partitions =
                new ArrayList<>(List.of(partition(Optional.empty(), 20_000), partition(Optional.of(""), 3)));
        IntStream.range(0, 30_000).forEach(day -> partitions.add(partition(Optional.of("day " + day), 0)));

        List<TablePiece> pieces = roundTrip(new TableSnapshot("service", TABLE, partitions));

        assertThat(pieces)
                .hasSizeGreaterThan(5)
                .allMatch(piece -> piece.getSerializedSize() < 2 * TablePieceWriter.PIECE_BYTES);
    }

    @Test
    void aTableWithoutPartitionsIsOnePiece() {
        assertThat(roundTrip(new TableSnapshot("service", TABLE, List.of()))).hasSize(1);
    }

    private static List<TablePiece> roundTrip(TableSnapshot snapshot) {
        List<TablePiece> pieces = new ArrayList<>();
        TablePieceWriter.write(snapshot, pieces::add);
        assertThat(TablePieceReader.read(pieces.iterator())).isEqualTo(snapshot);
        return pieces;
    }

    private static PartitionDescriptor partition(Optional<String> day, int files) {
        List<Block> blocks = List.of(new Block(0, 100, List.of(new Replica("node-1", "10.0.0.1"))));
        return new PartitionDescriptor(
                List.of(day),
                "hdfs://names/sales/" + day.orElse("none"),
                FileFormat.PARQUET,
                IntStream.range(0, files)
                        .mapToObj(i -> new FileDescriptor("part-" + i, 100, i, blocks))
                        .toList(),
                OptionalLong.empty());
    }
}
