<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nyala</groupId>
    <artifactId>nyala-sources-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>nyala-hudi-tests</artifactId>
  <description>Tests of Hudi tables</description>
</project>
