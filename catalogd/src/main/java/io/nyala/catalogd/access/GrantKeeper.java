package io.nyala.catalogd.access;

import io.nyala.metadata.access.Policy;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps grants with the objects that they were made on. A metastore cannot change both at once, so a name is cleared
 * before anything takes it: what a crash or another engine has left behind then never passes to a new object.
 *
 * @param policies empty without authorisation
 */
record GrantKeeper(Optional<Policies> policies) {
    private static final Logger log = LoggerFactory.getLogger(GrantKeeper.class);

    /** @param lookUp fails with UNKNOWN_DATABASE or UNKNOWN_TABLE if the name is free */
    void beforeCreating(Resource resource, Runnable lookUp) {
        if (isMentioned(resource) && isFree(lookUp)) {
            var _ = policies.orElseThrow().change(policy -> policy.forget(resource));
        }
    }

    void afterDropping(Resource resource) {
        follow(resource, policy -> policy.forget(resource));
    }

    void afterRenaming(TableName from, TableName to) {
        follow(Resource.table(from), policy -> policy.rename(from, to));
    }

    /** The change itself has been made, so it must not seem to have failed. */
    private void follow(Resource resource, UnaryOperator<Policy> edit) {
        try {
            if (isMentioned(resource)) {
                var _ = policies.orElseThrow().change(edit);
            }
        } catch (NyalaException e) {
            log.warn("The grants on {} stay under a name that is gone: {}", resource, e.getMessage());
        }
    }

    private boolean isMentioned(Resource resource) {
        return policies.isPresent() && policies.get().current().policy().mentions(resource);
    }

    private static boolean isFree(Runnable lookUp) {
        try {
            lookUp.run();
            return false;
        } catch (NyalaException e) {
            if (e.code() != ErrorCode.UNKNOWN_DATABASE && e.code() != ErrorCode.UNKNOWN_TABLE) {
                throw e;
            }
            return true;
        }
    }
}
