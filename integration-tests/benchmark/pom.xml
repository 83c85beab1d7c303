<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nyala</groupId>
    <artifactId>nyala</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>nyala-benchmark</artifactId>
  <description>Times Nyala, DuckDB and Trino on the same TPC-H files, and checks their answers</description>

  <dependencies>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-cluster-tests</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-statestored</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.nyala</groupId>
      <artifactId>nyala-hudi-tests</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId>
      <artifactId>derby</artifactId>
      <version>10.16.1.1</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId>
      <artifactId>derbytools</artifactId>
      <version>10.16.1.1</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
