<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nyala</groupId>
    <artifactId>nyala-sources-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nyala-hive-sync-tests</artifactId>
  <description>Tests of Hudi's HiveSyncTool, and of catalogd as a metastore</description>

  <dependencies>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-hudi-tests</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Only so that it is built first: the tests start it as a process. -->
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-hive-sync-tool</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
