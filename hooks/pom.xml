<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.skyrepl</groupId>
    <artifactId>sky-repl</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>hooks</artifactId>
  <description>Hook payloads, the HTTP endpoint, the hook client and each host's plugin files.</description>

  <dependencies>
    <dependency>
      <groupId>dev.skyrepl</groupId>
      <artifactId>protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
  </dependencies>
</project>
