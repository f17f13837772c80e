<!-- The extensions that Debian 12's copy of the Khronos registry lacks, in the same form. -->
<registry>
  <commands>
    <command><proto>void <name>glPolygonModeANGLE</name></proto>
      <param>GLenum <name>face</name></param><param>GLenum <name>mode</name></param></command>
    <command><proto>void <name>glMultiDrawArraysANGLE</name></proto>
      <param>GLenum <name>mode</name></param><param>const GLint *<name>first</name></param>
      <param>const GLsizei *<name>count</name></param><param>GLsizei <name>drawcount</name></param></command>
    <command><proto>void <name>glMultiDrawArraysInstancedANGLE</name></proto>
      <param>GLenum <name>mode</name></param><param>const GLint *<name>first</name></param>
      <param>const GLsizei *<name>count</name></param><param>const GLsizei *<name>instances</name></param>
      <param>GLsizei <name>drawcount</name></param></command>
    <command><proto>void <name>glMultiDrawElementsANGLE</name></proto>
      <param>GLenum <name>mode</name></param><param>const GLsizei *<name>count</name></param>
      <param>GLenum <name>type</name></param><param>const void *const*<name>indices</name></param>
      <param>GLsizei <name>drawcount</name></param></command>
    <command><proto>void <name>glMultiDrawElementsInstancedANGLE</name></proto>
      <param>GLenum <name>mode</name></param><param>const GLsizei *<name>count</name></param>
      <param>GLenum <name>type</name></param><param>const void *const*<name>indices</name></param>
      <param>const GLsizei *<name>instances</name></param><param>GLsizei <name>drawcount</name></param></command>
  </commands>
  <extensions>
    <extension name="GL_ANGLE_multi_draw">
      <require>
        <command name="glMultiDrawArraysANGLE"/>
        <command name="glMultiDrawArraysInstancedANGLE"/>
        <command name="glMultiDrawElementsANGLE"/>
        <command name="glMultiDrawElementsInstancedANGLE"/>
      </require>
    </extension>
    <extension name="GL_ANGLE_polygon_mode"><require><command name="glPolygonModeANGLE"/></require></extension>
    <extension name="GL_ANGLE_stencil_texturing"/>
    <extension name="GL_EXT_frag_depth"/>
    <extension name="GL_NV_pack_subimage"/>
    <extension name="GL_OES_depth_texture_cube_map"/>
  </extensions>
</registry>
