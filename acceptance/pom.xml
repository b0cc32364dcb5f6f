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

  <artifactId>acceptance</artifactId>
  <description>Fixture apps, end-to-end tests through the launcher, and benchmarks.</description>

  <properties>
    <!-- Each test class has a desktop of its own, and much of its time is spent waiting on an app. -->
    <forkCount>2</forkCount>
    <!-- Starts the longest classes, in the package act, first, so that the forks end together. -->
    <surefire.runOrder>alphabetical</surefire.runOrder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.skyrepl</groupId>
      <artifactId>runtime</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.skyrepl</groupId>
      <artifactId>helper-process</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-core</artifactId>
      <version>2.2.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
      <version>2.2.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- For `scripts/test unit`: the tests that need neither a desktop nor the launcher. -->
    <profile>
      <id>unit</id>
      <properties>
        <forkCount>1</forkCount>
        <surefire.includes>**/ArchitectureTest.java</surefire.includes>
      </properties>
    </profile>
  </profiles>
</project>
