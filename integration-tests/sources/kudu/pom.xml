<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nyala</groupId>
    <artifactId>nyala-sources-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nyala-kudu-tests</artifactId>
  <description>Tests of Kudu tables</description>

  <dependencies>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-kudu</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-storage</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The servers, which the tests unpack. -->
    <dependency>
      <groupId>org.apache.kudu</groupId>
      <artifactId>kudu-binary</artifactId>
      <version>1.18.0</version>
      <classifier>linux-x86_64</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
