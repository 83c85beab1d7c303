package io.nyala.exec.user;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prefers its own classes to its parent's, so that they get the versions of libraries that they were built with. */
final class ChildFirstLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final List<String> sharedPrefixes;

    /** @param sharedPrefixes of the classes that cross to the parent, which must be the parent's where it has them */
    ChildFirstLoader(String name, List<Path> entries, ClassLoader parent, List<String> sharedPrefixes) {
        super(name, entries.stream().map(ChildFirstLoader::url).toArray(URL[]::new), parent);
        this.sharedPrefixes = sharedPrefixes;
    }

    private static URL url(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (sharedPrefixes.stream().anyMatch(name::startsWith)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            try {
                return loaded != null ? loaded : findClass(name);
            } catch (ClassNotFoundException _) {
                return super.loadClass(name, resolve);
            }
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }
}
