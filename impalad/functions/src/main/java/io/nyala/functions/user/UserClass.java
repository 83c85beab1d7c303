package io.nyala.functions.user;

import io.nyala.metadata.function.Signature;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** The class of a user's function. A method that runs the user's code may throw anything. */
public interface UserClass {
    boolean isDeterministic();

    /** The preferred first. None, if it decides from the arguments of each call. */
    List<Signature> fixedSignatures();

    /** The signatures among which a call with these arguments may choose. */
    List<Signature> signaturesFor(List<UserArgument> arguments) throws Throwable;

    /** A new instance for one thread. Fails with TYPE_MISMATCH if the class does not take or give these types. */
    UserInstance newInstance(List<UserArgument> arguments, SqlType result) throws Throwable;
}
