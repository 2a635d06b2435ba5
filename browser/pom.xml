<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.deskhand</groupId>
    <artifactId>deskhand-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>deskhand-browser</artifactId>
  <description>The browse tools: pages in Chromium, Firefox and WebKit.</description>

  <dependencies>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-engines</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
