<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.deskhand</groupId>
    <artifactId>deskhand-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>deskhand-testkit</artifactId>
  <description>Test desktops, fixture programs and clients, for tests and benchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
