package io.nyala.catalogd.pair;

/** Whether this catalogd is the one that serves. Any thread may call it. */
public interface Role {
    /** That of a catalogd without a partner. */
    Role ALONE = new Role() {
        @Override
        public boolean isActive() {
            return true;
        }

        @Override
        public void checkMayChange() {}
    };

    /** As far as is known without asking. */
    boolean isActive();

    /** The fence, which comes just before each change. It throws unless no other catalogd can be making any. */
    void checkMayChange();
}
