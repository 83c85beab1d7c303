package io.nyala.metadata.function;

import io.nyala.proto.PlanProto;

/**
 * The class of a user's function, in one version of its jar, as one statement uses it.
 *
 * @param id the same for all calls of the function in the statement, and for no other
 */
public record UserCode(
        String id, String database, String function, String symbol, String location, long length, long modified) {
    public static UserCode fromProto(PlanProto.UserCode message) {
        return new UserCode(
                message.getId(),
                message.getDatabase(),
                message.getFunction(),
                message.getSymbol(),
                message.getLocation(),
                message.getLength(),
                message.getModificationTime());
    }

    public PlanProto.UserCode toProto() {
        return PlanProto.UserCode.newBuilder()
                .setId(id)
                .setDatabase(database)
                .setFunction(function)
                .setSymbol(symbol)
                .setLocation(location)
                .setLength(length)
                .setModificationTime(modified)
                .build();
    }

    public String fullName() {
        return database + "." + function;
    }
}
