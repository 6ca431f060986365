<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gmp</groupId>
    <artifactId>gmp-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gmp-services</artifactId>
  <description>Small services on real frameworks, for the demo, the benchmarks and the tests.</description>
  <packaging>pom</packaging>

  <modules>
    <module>common</module>
    <module>helidon</module>
    <module>jetty</module>
    <module>spring</module>
    <module>driver</module>
    <module>demo</module>
    <module>tests</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- Leaves a module's libraries in target/lib, for a flat class path. -->
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
                <stripVersion>true</stripVersion>
                <prependGroupId>true</prependGroupId>
                <overWriteReleases>true</overWriteReleases>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
