package io.nyala.metadata.function;

import io.nyala.metadata.type.SqlType;
import io.nyala.proto.CatalogProto;
import java.util.Optional;

/**
 * What one CREATE FUNCTION has defined.
 *
 * @param signature absent if the class decides which types it takes
 * @param location of its jar; empty if the metastore names none, or several
 * @param symbol the name of its class
 */
public record UserFunction(
        String database, String name, Optional<Signature> signature, String location, String symbol) {
    public static UserFunction fromProto(CatalogProto.UserFunction message) {
        return new UserFunction(
                message.getDatabase(),
                message.getName(),
                message.hasResult()
                        ? Optional.of(new Signature(
                                SqlType.fromProto(message.getArgumentsList()), SqlType.fromProto(message.getResult())))
                        : Optional.empty(),
                message.getLocation(),
                message.getSymbol());
    }

    public CatalogProto.UserFunction toProto() {
        CatalogProto.UserFunction.Builder message = CatalogProto.UserFunction.newBuilder()
                .setDatabase(database)
                .setName(name)
                .setLocation(location)
                .setSymbol(symbol);
        signature.ifPresent(types -> {
            types.arguments().forEach(type -> message.addArguments(type.toProto()));
            message.setResult(types.result().toProto());
        });
        return message.build();
    }

    public String fullName() {
        return database + "." + name;
    }
}
