package io.nyala.metadata.error;

import io.nyala.proto.TypesProto;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The failure of a statement, with a code and, if one part of the text is at fault, its position. */
public final class NyalaException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String detail;
    private final transient @Nullable Position position;

    public NyalaException(ErrorCode code, String detail) {
        this(code, null, detail, null);
    }

    public NyalaException(ErrorCode code, String detail, Throwable cause) {
        this(code, null, detail, cause);
    }

    public NyalaException(ErrorCode code, Position position, String detail) {
        this(code, position, detail, null);
    }

    private NyalaException(ErrorCode code, @Nullable Position position, String detail, @Nullable Throwable cause) {
        super(code + (position == null ? "" : " at " + position) + ": " + detail, cause);
        this.code = code;
        this.position = position;
        this.detail = detail;
    }

    /** Any failure as a statement's failure. What nobody expected is an internal error. */
    public static NyalaException from(Throwable failure) {
        Throwable cause = failure.getCause();
        return switch (failure) {
            case NyalaException known -> known;
            case CompletionException _, ExecutionException _ when cause != null -> from(cause);
            case OutOfMemoryError _ ->
                new NyalaException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "the daemon's heap is full", failure);
            default -> new NyalaException(ErrorCode.INTERNAL_ERROR, failure.toString(), failure);
        };
    }

    public static NyalaException fromProto(TypesProto.Error error) {
        ErrorCode code = Arrays.stream(ErrorCode.values())
                .filter(known -> known.name().equals(error.getCode()))
                .findFirst()
                .orElse(ErrorCode.INTERNAL_ERROR);
        return new NyalaException(code, error.getMessage());
    }

    public TypesProto.Error toProto() {
        return TypesProto.Error.newBuilder()
                .setCode(code.name())
                .setMessage(detail)
                .build();
    }

    /** This failure, placed at {@code place} unless it has a position already. */
    public NyalaException at(Position place) {
        return position != null ? this : new NyalaException(code, place, detail, getCause());
    }

    public ErrorCode code() {
        return code;
    }

    /** The message without its code and position. */
    public String detail() {
        return detail;
    }

    public Optional<Position> position() {
        return Optional.ofNullable(position);
    }
}
