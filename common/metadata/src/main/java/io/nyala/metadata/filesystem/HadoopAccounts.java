package io.nyala.metadata.filesystem;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.security.auth.Subject;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who this process is to Hadoop, and what Hadoop's settings say about other users. */
public final class HadoopAccounts {
    private static final Logger log = LoggerFactory.getLogger(HadoopAccounts.class);

    private final Configuration configuration;
    private @Nullable Groups groups;

    public HadoopAccounts(Configuration configuration) {
        this.configuration = configuration;
    }

    /**
     * If the settings ask for Kerberos, makes the subject Hadoop's login user, or else the owner of the ticket cache.
     * That user holds for every thread, whereas a current subject is no longer passed on to new ones.
     *
     * @param tickets a subject whose tickets its giver keeps fresh
     */
    public void logIn(Supplier<Optional<Subject>> tickets) {
        if (!configuration
                .getTrimmed("hadoop.security.authentication", "simple")
                .equalsIgnoreCase("kerberos")) {
            return;
        }
        Optional<Subject> subject = tickets.get();
        try {
            UserGroupInformation.setConfiguration(configuration);
            if (subject.isPresent()) {
                UserGroupInformation.loginUserFromSubject(subject.get());
            } else if (!UserGroupInformation.getLoginUser().hasKerberosCredentials()) {
                log.warn("Hadoop's settings ask for Kerberos, and there is neither --principal nor a ticket cache");
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new NyalaException(ErrorCode.INVALID_OPTION, "cannot log in to Hadoop: " + e.getMessage(), e);
        }
    }

    /** None for a user whom the mapping does not know. */
    public Set<String> groupsOf(String user) {
        try {
            return groups().getGroupsSet(user);
        } catch (IOException e) {
            log.debug("Found no groups of {}: {}", user, e.getMessage());
            return Set.of();
        }
    }

    private synchronized Groups groups() {
        if (groups == null) {
            groups = new Groups(configuration);
        }
        return groups;
    }

    /** Empty if no rule applies. Hadoop's own default without Kerberos would let in every realm, so it is not used. */
    public synchronized Optional<String> userOf(String principal) {
        try {
            KerberosName.setRules(configuration.get("hadoop.security.auth_to_local", "DEFAULT"));
            KerberosName.setRuleMechanism(KerberosName.MECHANISM_HADOOP);
            return Optional.of(new KerberosName(principal).getShortName());
        } catch (IOException | IllegalArgumentException e) {
            log.warn("hadoop.security.auth_to_local makes no user of a principal: {}", e.getMessage());
            return Optional.empty();
        }
    }
}
