<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.deskhand</groupId>
    <artifactId>deskhand-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>deskhand-drivers-remote</artifactId>
  <description>Desktops behind an executor or cua, and sandboxes in containers.</description>

  <dependencies>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-drivers-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.deskhand</groupId>
      <artifactId>deskhand-drivers-common</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
