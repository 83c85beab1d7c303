<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nyala</groupId>
    <artifactId>nyala</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nyala-sources</artifactId>
  <packaging>pom</packaging>
  <description>Table formats and key-value stores, each with a half for catalogd and one for the executors</description>

  <modules>
    <module>hudi</module>
    <module>iceberg</module>
    <module>hbase</module>
    <module>kudu</module>
  </modules>

  <dependencies>
    <!-- Each daemon brings what its own half needs. -->
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-storage</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Not programs, but the launchers of the daemons read their class paths. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>runtime-class-path</id>
            <phase>process-classes</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/runtime.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
