<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-throng-recording">
    <comment>Throng recording</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="throng"/>
    <glob pattern="*.throng"/>
    <magic priority="60"><match type="string" offset="68" value="THRN"/></magic>
  </mime-type>
  <!-- It lays no claim to *.json, which would take other programs' files from them. -->
  <mime-type type="application/x-throng+json">
    <comment>Throng scenario or study</comment>
    <sub-class-of type="application/json"/>
    <icon name="throng"/>
    <glob pattern="*.throng.json"/>
    <magic priority="60">
      <match type="string" offset="0:64" value="&quot;throng-scenario&quot;"/>
      <match type="string" offset="0:64" value="&quot;throng-study&quot;"/>
    </magic>
  </mime-type>
</mime-info>
