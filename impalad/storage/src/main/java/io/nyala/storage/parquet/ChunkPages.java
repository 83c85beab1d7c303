package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;
import static io.nyala.storage.parquet.Thrift.required;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.codec.Codec;
import io.nyala.storage.encoding.LittleEndian;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Walks the pages of a chunk by their headers. Only a page that is asked for is checked and decompressed. */
final class ChunkPages {
    /** A dictionary's plainly encoded values, in an array that is never reused. */
    record DictionaryPage(int size, Bytes values) {}

    private record StoredPage(PageHeader header, Bytes body) {}

    private final @Nullable Codec codec;
    private final long maxPageLength;
    private final Writer writer;
    private final Buffers buffers;
    private Bytes rest;
    private long rowsLeft;
    private StoredPage page = new StoredPage(new PageHeader(), Bytes.EMPTY);
    private int pageRows;
    private @Nullable StoredPage dictionary;
    private byte[] decompressed = Bytes.EMPTY.array();

    ChunkPages(Bytes chunk, ColumnMetaData metadata, Writer writer, Buffers buffers) {
        this.writer = writer;
        this.rest = chunk;
        this.buffers = buffers;
        codec = codec(required(metadata.getCodec()));
        maxPageLength = metadata.getTotal_uncompressed_size();
        rowsLeft = metadata.getNum_values();
    }

    private static @Nullable Codec codec(CompressionCodec codec) {
        return switch (codec) {
            case UNCOMPRESSED -> null;
            case SNAPPY -> Codec.SNAPPY;
            case GZIP -> Codec.GZIP;
            case LZO -> Codec.LZO_HADOOP;
            case LZ4 -> Codec.LZ4_HADOOP;
            case LZ4_RAW -> Codec.LZ4;
            case ZSTD -> Codec.ZSTD;
            case BROTLI -> throw new NyalaException(ErrorCode.NOT_SUPPORTED, "the codec BROTLI is not supported");
        };
    }

    /** Moves to the next data page, and returns its number of rows. */
    int advance() {
        do {
            page = nextStoredPage();
            if (page.header.getType() == PageType.DICTIONARY_PAGE) {
                check(dictionary == null, "it has two dictionaries");
                dictionary = page;
            }
            pageRows = rowCount(page.header);
        } while (pageRows == 0);
        check(pageRows > 0 && pageRows <= rowsLeft, "a page's number of rows is impossible");
        rowsLeft -= pageRows;
        return pageRows;
    }

    private StoredPage nextStoredPage() {
        check(rest.length() > 0, "its pages end before its rows do");
        PageHeader header = new PageHeader();
        int headerLength = Thrift.parse(rest, header, "a page header");
        Bytes body = rest.slice(headerLength, header.getCompressed_page_size());
        rest = rest.from(headerLength + body.length());
        return new StoredPage(header, body);
    }

    private static int rowCount(PageHeader header) {
        return switch (required(header.getType())) {
            case DATA_PAGE -> required(header.getData_page_header()).getNum_values();
            case DATA_PAGE_V2 -> required(header.getData_page_header_v2()).getNum_values();
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
        };
    }

    /** The current data page. It is valid until the next is opened. */
    DataPage open(boolean hasLevels) {
        verifyChecksum(page);
        return page.header.getType() == PageType.DATA_PAGE ? openVersion1(hasLevels) : openVersion2(hasLevels);
    }

    private DataPage openVersion1(boolean hasLevels) {
        DataPageHeader header = required(page.header.getData_page_header());
        Bytes body = decompress(page.body, page.header.getUncompressed_page_size());
        if (!hasLevels) {
            return new DataPage(pageRows, null, required(header.getEncoding()), body);
        }
        if (header.getDefinition_level_encoding() == Encoding.BIT_PACKED) {
            Bytes levels = body.slice(0, Math.ceilDiv(pageRows, Byte.SIZE));
            RleDecoder decoder =
                    RleDecoder.ofBits(writer.packsLevelsFromLowestBit() ? levels : withBitsReversed(levels));
            return new DataPage(pageRows, decoder, required(header.getEncoding()), body.from(levels.length()));
        }
        check(header.getDefinition_level_encoding() == Encoding.RLE, "a page's levels have an impossible encoding");
        Bytes levels = body.slice(Integer.BYTES, LittleEndian.intAt(body.array(), body.offset()));
        Bytes values = body.from(Integer.BYTES + levels.length());
        return new DataPage(pageRows, new RleDecoder(levels, 1), required(header.getEncoding()), values);
    }

    private static Bytes withBitsReversed(Bytes bits) {
        byte[] reversed = new byte[bits.length() + Buffers.PADDING];
        for (int i = 0; i < bits.length(); i++) {
            reversed[i] = (byte) (Integer.reverse(bits.array()[bits.offset() + i]) >>> 24);
        }
        return new Bytes(reversed, 0, bits.length());
    }

    private DataPage openVersion2(boolean hasLevels) {
        DataPageHeaderV2 header = required(page.header.getData_page_header_v2());
        Bytes levels =
                page.body.slice(header.getRepetition_levels_byte_length(), header.getDefinition_levels_byte_length());
        int valuesStart = levels.end() - page.body.offset();
        Bytes values = page.body.from(valuesStart);
        if (header.isIs_compressed()) {
            values = decompress(values, page.header.getUncompressed_page_size() - valuesStart);
        }
        return new DataPage(
                pageRows, hasLevels ? new RleDecoder(levels, 1) : null, required(header.getEncoding()), values);
    }

    DictionaryPage openDictionary() {
        if (dictionary == null) {
            throw new CorruptDataException("a page needs a dictionary, and there is none");
        }
        verifyChecksum(dictionary);
        DictionaryPageHeader header = required(dictionary.header.getDictionary_page_header());
        Encoding encoding = header.getEncoding();
        check(encoding == Encoding.PLAIN || encoding == Encoding.PLAIN_DICTIONARY, "the dictionary is not plain");
        int length = dictionary.header.getUncompressed_page_size();
        checkLength(dictionary.body, length);
        buffers.reserve(length);
        Bytes values = decompressInto(new byte[Math.addExact(length, Buffers.PADDING)], dictionary.body, length);
        return new DictionaryPage(header.getNum_values(), values);
    }

    private Bytes decompress(Bytes stored, int length) {
        if (codec == null) {
            return stored;
        }
        checkLength(stored, length);
        decompressed = buffers.atLeast(decompressed, length);
        return decompressInto(decompressed, stored, length);
    }

    private void checkLength(Bytes stored, int length) {
        boolean isPossible = codec == null
                ? length == stored.length()
                : length >= 0 && length <= Math.min(maxPageLength, codec.maxDecompressedLength(stored.length()));
        check(isPossible, "a page's length is impossible");
    }

    private Bytes decompressInto(byte[] target, Bytes stored, int length) {
        if (codec == null) {
            System.arraycopy(stored.array(), stored.offset(), target, 0, length);
        } else if (length > 0) {
            int found = codec.decompress(stored.array(), stored.offset(), stored.length(), target, 0, length);
            check(found == length, "a page is shorter than its header says");
        }
        return new Bytes(target, 0, length);
    }

    private static void verifyChecksum(StoredPage page) {
        if (page.header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(page.body.array(), page.body.offset(), page.body.length());
            check((int) checksum.getValue() == page.header.getCrc(), "a page does not match its checksum");
        }
    }
}
