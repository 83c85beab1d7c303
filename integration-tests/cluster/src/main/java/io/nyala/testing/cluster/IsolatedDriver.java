package io.nyala.testing.cluster;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;

/** Loads a JDBC driver in a class loader of its own, where its libraries cannot clash with ours. */
public final class IsolatedDriver {
    private IsolatedDriver() {}

    public static Driver load(Path directoryOfJars, String className) {
        return load(List.of(directoryOfJars), className);
    }

    /** A class in an earlier directory hides one of the same name in a later one. */
    public static Driver load(List<Path> directoriesOfJars, String className) {
        try {
            List<URL> urls = new ArrayList<>();
            for (Path directory : directoriesOfJars) {
                try (DirectoryStream<Path> jars = Files.newDirectoryStream(directory, "*.jar")) {
                    for (Path jar : jars) {
                        urls.add(jar.toUri().toURL());
                    }
                }
            }
            ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            return loader.loadClass(className)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot load " + className + " from " + directoriesOfJars, e);
        }
    }
}
