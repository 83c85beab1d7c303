package io.nyala.storage.source;

import io.nyala.metadata.type.Field;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.scan.FilelessFormat;
import java.util.List;
import java.util.function.Function;

/**
 * The format of a piece whose rows a server sends, such as a region or a tablet.
 *
 * @param name for messages, such as "HBase"
 * @param table for messages
 * @param columns in whose types the stream gives values, nested ones whole
 * @param opener may block. It is called when the first rows are wanted, which may be never
 */
public record StreamFormat(
        String name, String table, List<Field> columns, Function<RowStream.Request, RowStream> opener)
        implements FilelessFormat {
    @Override
    public FileFooter open(DataFile standIn, Host host) {
        List<FileColumn> described = columns.stream().map(HeldRows::describe).toList();
        StreamedRows rows = new StreamedRows(this, described, standIn, host);
        host.atEnd(rows::interrupt);
        return new FileFooter(described, List.of(rows), 0);
    }
}
