package io.nyala.exec.join;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.PlanProto;

/**
 * What a kind of join puts out.
 *
 * @param pairs each matching pair
 * @param left which left rows go out alone, after their batch's pairs
 * @param right which right rows go out alone, after all left rows
 */
record JoinRules(boolean pairs, Alone left, Alone right) {
    enum Alone {
        NONE,
        MATCHED,
        UNMATCHED,
        ALL
    }

    static JoinRules of(PlanProto.Join.Kind kind) {
        return switch (kind) {
            case INNER -> new JoinRules(true, Alone.NONE, Alone.NONE);
            case LEFT_OUTER, LEFT_SINGLE -> new JoinRules(true, Alone.UNMATCHED, Alone.NONE);
            case RIGHT_OUTER -> new JoinRules(true, Alone.NONE, Alone.UNMATCHED);
            case FULL_OUTER -> new JoinRules(true, Alone.UNMATCHED, Alone.UNMATCHED);
            case LEFT_SEMI -> new JoinRules(false, Alone.MATCHED, Alone.NONE);
            case LEFT_ANTI -> new JoinRules(false, Alone.UNMATCHED, Alone.NONE);
            case RIGHT_SEMI -> new JoinRules(false, Alone.NONE, Alone.MATCHED);
            case RIGHT_ANTI -> new JoinRules(false, Alone.NONE, Alone.UNMATCHED);
            case LEFT_MARK -> new JoinRules(false, Alone.ALL, Alone.NONE);
            case UNRECOGNIZED ->
                throw new NyalaException(ErrorCode.INTERNAL_ERROR, "the plan has an unknown kind of join");
        };
    }

    boolean keepsUnmatchedLeft() {
        return left == Alone.UNMATCHED || left == Alone.ALL;
    }
}
