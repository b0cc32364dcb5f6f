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

  <artifactId>sky-js</artifactId>
  <description>The JavaScript that cells see.</description>

  <!-- Parts of Node that cells load on first use. -->
  <dependencies>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>events</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>path-browserify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>core-js-pure</artifactId>
      <version>3.45.1</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src</directory>
        <targetPath>sky-js</targetPath>
      </resource>
    </resources>
  </build>
</project>
