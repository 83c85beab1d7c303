package io.nyala.catalogd.access;

import io.nyala.metadata.access.Policy;
import io.nyala.metadata.access.PolicyCodec;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.AccessProto.StoredPolicy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A policy as the properties of some records: a {@code StoredPolicy}, in gzip, whose checksum tells any damage, and
 * then in Base64, cut into pieces that every metastore takes.
 */
final class PolicyFormat {
    /** The format that this version writes, and the only one that it reads. */
    private static final String VERSION = "1";

    private static final String FORMAT = "nyala.policy.format";
    private static final String ID = "nyala.policy.id";
    private static final String RECORDS = "nyala.policy.records";
    private static final String PIECE = "nyala.policy.piece.";

    /** The width of a property in old Hive Metastores. */
    private static final int PIECE_LENGTH = 4000;

    /** Well within the size of a table in Glue. */
    private static final int PIECES_PER_RECORD = 25;

    private PolicyFormat() {}

    /** The first record is the head, which says how many there are. */
    static List<Map<String, String>> encode(Policy policy, String id) {
        String text = Base64.getEncoder().encodeToString(compress(policy));
        List<Map<String, String>> records = new ArrayList<>();
        for (int start = 0; start < text.length(); start += PIECE_LENGTH) {
            int piece = start / PIECE_LENGTH % PIECES_PER_RECORD;
            if (piece == 0) {
                records.add(new HashMap<>());
            }
            records.getLast().put(PIECE + piece, text.substring(start, Math.min(text.length(), start + PIECE_LENGTH)));
        }
        records.getFirst().putAll(Map.of(FORMAT, VERSION, ID, id, RECORDS, Integer.toString(records.size())));
        return records;
    }

    private static byte[] compress(Policy policy) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            PolicyCodec.encode(policy).writeTo(gzip);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Tells one writing of a policy from all others. */
    static String idOf(Map<String, String> head) {
        return head.getOrDefault(ID, "");
    }

    /** @param further gives the records after the head, from 1 on */
    static Policy decode(String name, Map<String, String> head, IntFunction<Map<String, String>> further) {
        if (!VERSION.equals(head.get(FORMAT))) {
            throw unreadable(
                    name, "its format is %s, and this version knows only %s".formatted(head.get(FORMAT), VERSION));
        }
        try {
            StringBuilder text = new StringBuilder();
            int count = Integer.parseInt(head.getOrDefault(RECORDS, ""));
            for (int i = 0; i < count; i++) {
                Map<String, String> record = i == 0 ? head : further.apply(i);
                for (int piece = 0; record.containsKey(PIECE + piece); piece++) {
                    text.append(record.get(PIECE + piece));
                }
            }
            try (InputStream gzip = new GZIPInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(text.toString())))) {
                return PolicyCodec.decode(StoredPolicy.parseFrom(gzip.readAllBytes()));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(name, "it is damaged (" + e.getMessage() + ")");
        }
    }

    static NyalaException unreadable(String name, String reason) {
        return new NyalaException(
                ErrorCode.INVALID_METADATA, "cannot read the policy of authorisation in " + name + ": " + reason);
    }
}
