<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="rocks" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="../../cave.png" width="48" height="16"/>
 <tile id="1">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="Lava"/>
</tileset>
