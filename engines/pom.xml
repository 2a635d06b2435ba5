<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.deskhand</groupId>
    <artifactId>deskhand-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>deskhand-engines</artifactId>
  <description>Drives Chromium, Firefox and WebKit, and holds their requests to the policy.</description>

  <dependencies>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-ui</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
    </dependency>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
