package io.nyala.metadata.function;

import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.List;
import java.util.Optional;

/** Users' functions, as the planner of one statement sees them. Failures have no position. */
public interface UserFunctions {
    UserFunctions NONE = new UserFunctions() {
        @Override
        public boolean exists(String database, String name) {
            return false;
        }

        @Override
        public List<String> names(String database) {
            return List.of();
        }

        @Override
        public List<Overload> overloads(String database, String name, List<Argument> arguments) {
            return List.of();
        }
    };

    record Argument(SqlType type, Optional<PlanProto.Literal> constant) {}

    record Overload(UserCode code, Signature signature, boolean deterministic) {}

    boolean exists(String database, String name);

    List<String> names(String database);

    /** The ways to call a function that exists. Some depend on the arguments. */
    List<Overload> overloads(String database, String name, List<Argument> arguments);
}
