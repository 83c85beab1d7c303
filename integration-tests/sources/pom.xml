<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nyala</groupId>
    <artifactId>nyala</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>nyala-sources-tests</artifactId>
  <packaging>pom</packaging>
  <description>Tests of real clusters beside each source's own library, on a class path for each</description>

  <modules>
    <module>hudi</module>
    <module>iceberg</module>
    <module>hbase</module>
    <module>kudu</module>
    <module>hive-sync-tool</module>
    <module>hive-sync</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-cluster-tests</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
